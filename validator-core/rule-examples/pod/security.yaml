apiVersion: v1
kind: Pod
metadata: {name: ids}
spec:
  securityContext:
    runAsUser: 2147483647
    fsGroup: 4294967294 #! error pod/user-id
  containers: [{name: web, image: nginx:1.27}]
---
apiVersion: v1
kind: Pod
metadata: {name: root}
spec:
  securityContext: {runAsNonRoot: true}
  containers:
    - {name: web, image: web:1, securityContext: {runAsUser: 0}} #! warning pod/root-under-non-root
    - {name: admin, image: admin:1, securityContext: {runAsUser: 0, runAsNonRoot: false}}
---
apiVersion: v1
kind: Pod
metadata: {name: escalation}
spec:
  containers:
    - name: web
      image: nginx:1.27
      securityContext:
        privileged: true
        allowPrivilegeEscalation: false #! error pod/privilege-escalation
---
apiVersion: v1
kind: Pod
metadata: {name: user-namespace}
spec:
  hostUsers: false
  hostPID: true #! error pod/host-namespaces
  containers: [{name: web, image: nginx:1.27}]
---
apiVersion: v1
kind: Pod
metadata: {name: unmasked}
spec:
  containers:
    - name: web
      image: nginx:1.27
      securityContext: {procMount: Unmasked} #! error pod/host-namespaces
---
apiVersion: v1
kind: Pod
metadata: {name: sysctls}
spec:
  hostNetwork: true
  securityContext:
    sysctls:
      - {name: kernel.shm_rmid_forced, value: "1"}
      - {name: net.ipv4.tcp_syncookies, value: "1"} #! error pod/sysctl
  containers: [{name: web, image: nginx:1.27}]
---
apiVersion: v1
kind: Pod
metadata: {name: node-sysctl}
spec:
  securityContext:
    sysctls: [{name: vm.max_map_count, value: "262144"}] #! warning pod/node-sysctl
  containers: [{name: web, image: nginx:1.27}]
---
apiVersion: v1
kind: Pod
metadata: {name: selinux}
spec:
  securityContext: {seLinuxChangePolicy: MountOption} #! error pod/selinux-change-policy
  containers: [{name: web, image: nginx:1.27}]
---
apiVersion: v1
kind: Pod
metadata: {name: seccomp}
spec:
  securityContext:
    seccompProfile: {type: Localhost, localhostProfile: profiles/web.json}
  containers:
    - name: web
      image: nginx:1.27
      securityContext:
        seccompProfile: {type: RuntimeDefault, localhostProfile: web.json} #! error pod/seccomp-profile
---
apiVersion: v1
kind: Pod
metadata: {name: apparmor}
spec:
  securityContext:
    appArmorProfile: {type: Localhost} #! error pod/apparmor-profile
  containers: [{name: web, image: nginx:1.27}]
---
apiVersion: v1
kind: Pod
metadata: {name: windows}
spec:
  os: {name: windows}
  securityContext:
    runAsNonRoot: true
    runAsUser: 1000 #! error pod/operating-system
  containers: [{name: web, image: nginx:1.27}]
---
apiVersion: v1
kind: Pod
metadata: {name: windows-user}
spec:
  securityContext:
    windowsOptions: {runAsUserName: web@example.com} #! error pod/windows-options
  containers: [{name: web, image: nginx:1.27}]
---
apiVersion: v1
kind: Pod
metadata: {name: host-process}
spec:
  hostNetwork: false #! error pod/host-process
  securityContext: {windowsOptions: {hostProcess: true}}
  containers: [{name: web, image: nginx:1.27}]
