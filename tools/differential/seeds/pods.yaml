apiVersion: v1
kind: Pod
metadata:
  name: containers
  generateName: containers-
  namespace: default
  labels: {app: web, example.com/tier: front}
  annotations: {controller.kubernetes.io/pod-deletion-cost: "5", example.com/note: text}
  finalizers: [example.com/cleanup]
  ownerReferences:
    - {apiVersion: apps/v1, kind: ReplicaSet, name: web, uid: 5f0c, controller: true, blockOwnerDeletion: true}
spec:
  restartPolicy: OnFailure
  activeDeadlineSeconds: 600
  terminationGracePeriodSeconds: 20
  serviceAccountName: web
  automountServiceAccountToken: false
  enableServiceLinks: false
  imagePullSecrets: [{name: registry}]
  readinessGates: [{conditionType: example.com/ready}]
  initContainers:
    - {name: setup, image: "busybox:1.37", command: [sh, -c], args: [date], workingDir: /work}
    - {name: proxy, image: envoy, restartPolicy: Always, startupProbe: {tcpSocket: {port: 9901}}}
  containers:
    - name: web
      image: nginx:1.27
      imagePullPolicy: Always
      stdin: true
      stdinOnce: true
      tty: true
      terminationMessagePath: /dev/last
      terminationMessagePolicy: FallbackToLogsOnError
      ports:
        - {name: http, containerPort: 80, hostPort: 8080, hostIP: 192.0.2.1, protocol: TCP}
        - {name: dns, containerPort: 53, hostPort: 53, protocol: UDP}
---
apiVersion: v1
kind: Pod
metadata: {name: environment}
spec:
  containers:
    - name: web
      image: nginx
      env:
        - {name: MODE, value: fast}
        - {name: NODE, valueFrom: {fieldRef: {apiVersion: v1, fieldPath: spec.nodeName}}}
        - {name: APP, valueFrom: {fieldRef: {fieldPath: "metadata.labels['app']"}}}
        - {name: MEMORY, valueFrom: {resourceFieldRef: {containerName: web, resource: limits.memory, divisor: 1Mi}}}
        - {name: CPU, valueFrom: {resourceFieldRef: {resource: requests.cpu, divisor: 1m}}}
        - {name: SIZE, valueFrom: {configMapKeyRef: {name: settings, key: size, optional: true}}}
        - {name: TOKEN, valueFrom: {secretKeyRef: {name: access, key: token, optional: false}}}
      envFrom:
        - {prefix: APP_, configMapRef: {name: settings, optional: true}}
        - {secretRef: {name: access, optional: true}}
---
apiVersion: v1
kind: Pod
metadata: {name: probes}
spec:
  containers:
    - name: web
      image: nginx
      ports: [{name: http, containerPort: 80}]
      livenessProbe:
        httpGet: {path: /live, port: http, host: localhost, scheme: HTTPS, httpHeaders: [{name: Accept, value: text}]}
        initialDelaySeconds: 1
        timeoutSeconds: 2
        periodSeconds: 5
        successThreshold: 1
        failureThreshold: 3
        terminationGracePeriodSeconds: 10
      readinessProbe: {grpc: {port: 9000, service: health}, successThreshold: 2}
      startupProbe: {exec: {command: [check]}}
      lifecycle: {postStart: {exec: {command: [warm]}}, preStop: {sleep: {seconds: 5}}}
    - name: other
      image: nginx
      readinessProbe: {tcpSocket: {port: 81, host: localhost}}
      lifecycle: {postStart: {tcpSocket: {port: 81}}, preStop: {httpGet: {path: /quit, port: 81}}}
---
apiVersion: v1
kind: Pod
metadata: {name: resources}
spec:
  resourceClaims: [{name: gpu, resourceClaimName: shared}, {name: nic, resourceClaimTemplateName: nics}]
  containers:
    - name: web
      image: nginx
      resizePolicy: [{resourceName: cpu, restartPolicy: NotRequired}, {resourceName: memory, restartPolicy: RestartContainer}]
      resources:
        requests: {cpu: 500m, memory: 1Gi, ephemeral-storage: 1Gi, hugepages-2Mi: 4Mi, example.com/gpu: 1}
        limits: {cpu: 1, memory: 2Gi, hugepages-2Mi: 4Mi, example.com/gpu: 1}
        claims: [{name: gpu, request: first}, {name: nic}]
---
apiVersion: v1
kind: Pod
metadata: {name: pod-resources}
spec:
  resources: {requests: {cpu: 1, memory: 1Gi}, limits: {cpu: 2, memory: 2Gi}}
  initContainers: [{name: proxy, image: envoy, restartPolicy: Always, resources: {requests: {cpu: 250m}}}]
  containers: [{name: web, image: nginx, resources: {requests: {cpu: 500m, memory: 512Mi}, limits: {memory: 1Gi}}}]
---
apiVersion: v1
kind: Pod
metadata: {name: security}
spec:
  os: {name: linux}
  shareProcessNamespace: true
  securityContext:
    runAsUser: 1000
    runAsGroup: 1000
    runAsNonRoot: true
    fsGroup: 2000
    fsGroupChangePolicy: OnRootMismatch
    supplementalGroups: [3000]
    supplementalGroupsPolicy: Strict
    seLinuxChangePolicy: Recursive
    seLinuxOptions: {user: system_u, role: system_r, type: container_t, level: "s0:c1"}
    seccompProfile: {type: Localhost, localhostProfile: profiles/web.json}
    appArmorProfile: {type: RuntimeDefault}
    sysctls: [{name: net.ipv4.tcp_syncookies, value: "1"}, {name: kernel.shm_rmid_forced, value: "0"}]
  containers:
    - name: web
      image: nginx
      securityContext:
        runAsUser: 1001
        runAsGroup: 1001
        runAsNonRoot: true
        privileged: false
        allowPrivilegeEscalation: false
        readOnlyRootFilesystem: true
        procMount: Default
        capabilities: {add: [NET_BIND_SERVICE], drop: [ALL]}
        seLinuxOptions: {level: "s0:c2"}
        seccompProfile: {type: RuntimeDefault}
        appArmorProfile: {type: Localhost, localhostProfile: web}
---
apiVersion: v1
kind: Pod
metadata:
  name: annotated
  annotations:
    seccomp.security.alpha.kubernetes.io/pod: runtime/default
    container.seccomp.security.alpha.kubernetes.io/web: localhost/web.json
    container.apparmor.security.beta.kubernetes.io/web: localhost/web
    scheduler.alpha.kubernetes.io/tolerations: '[{"key": "a", "operator": "Exists"}]'
spec:
  hostUsers: false
  containers: [{name: web, image: nginx, securityContext: {procMount: Unmasked}}]
---
apiVersion: v1
kind: Pod
metadata: {name: windows}
spec:
  os: {name: windows}
  hostNetwork: true
  securityContext:
    windowsOptions: {hostProcess: true, runAsUserName: 'NT AUTHORITY\SYSTEM', gmsaCredentialSpecName: web, gmsaCredentialSpec: "{}"}
  containers: [{name: web, image: iis, securityContext: {windowsOptions: {hostProcess: true}}}]
---
apiVersion: v1
kind: Pod
metadata: {name: network}
spec:
  hostNetwork: true
  hostPID: true
  hostIPC: true
  nodeName: node-1
  hostname: web
  subdomain: shop
  setHostnameAsFQDN: true
  hostAliases: [{ip: 192.0.2.7, hostnames: [db.example.com]}]
  dnsPolicy: None
  dnsConfig: {nameservers: [192.0.2.53], searches: [shop.example.com], options: [{name: ndots, value: "2"}]}
  containers: [{name: web, image: nginx, ports: [{containerPort: 80, hostPort: 80}]}]
---
apiVersion: v1
kind: Pod
metadata: {name: nodes}
spec:
  schedulerName: packer
  priorityClassName: high
  priority: 10
  preemptionPolicy: Never
  runtimeClassName: sandbox
  overhead: {cpu: 100m}
  schedulingGates: [{name: example.com/quota}]
  nodeSelector: {kubernetes.io/os: linux}
  tolerations:
    - {key: example.com/gpu, operator: Equal, value: "yes", effect: NoSchedule}
    - {operator: Exists, effect: NoExecute, tolerationSeconds: 60}
  affinity:
    nodeAffinity:
      requiredDuringSchedulingIgnoredDuringExecution:
        nodeSelectorTerms:
          - matchExpressions: [{key: disk, operator: In, values: [ssd]}, {key: cores, operator: Gt, values: ["4"]}]
            matchFields: [{key: metadata.name, operator: NotIn, values: [node-1]}]
      preferredDuringSchedulingIgnoredDuringExecution:
        - {weight: 10, preference: {matchExpressions: [{key: spot, operator: DoesNotExist}]}}
  containers: [{name: web, image: nginx}]
---
apiVersion: v1
kind: Pod
metadata: {name: neighbours, labels: {app: web, version: v1}}
spec:
  affinity:
    podAffinity:
      requiredDuringSchedulingIgnoredDuringExecution:
        - topologyKey: topology.kubernetes.io/zone
          labelSelector: {matchLabels: {app: cache}}
          namespaces: [shop]
          namespaceSelector: {matchExpressions: [{key: team, operator: Exists}]}
          matchLabelKeys: [version]
          mismatchLabelKeys: [tenant]
      preferredDuringSchedulingIgnoredDuringExecution: [{weight: 1, podAffinityTerm: {topologyKey: rack}}]
    podAntiAffinity:
      requiredDuringSchedulingIgnoredDuringExecution: [{topologyKey: kubernetes.io/hostname, labelSelector: {}}]
      preferredDuringSchedulingIgnoredDuringExecution:
        - weight: 100
          podAffinityTerm: {topologyKey: rack, labelSelector: {matchExpressions: [{key: app, operator: In, values: [web]}]}}
  topologySpreadConstraints:
    - maxSkew: 1
      minDomains: 2
      topologyKey: topology.kubernetes.io/zone
      whenUnsatisfiable: DoNotSchedule
      labelSelector: {matchLabels: {app: web}}
      matchLabelKeys: [version]
      nodeAffinityPolicy: Honor
      nodeTaintsPolicy: Ignore
    - {maxSkew: 2, topologyKey: rack, whenUnsatisfiable: ScheduleAnyway}
  containers: [{name: web, image: nginx}]
