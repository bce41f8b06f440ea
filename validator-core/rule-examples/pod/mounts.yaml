apiVersion: v1
kind: Pod
metadata: {name: unknown}
spec:
  containers:
    - name: web
      image: nginx:1.27
      volumeMounts:
        - {name: config, mountPath: /etc/web}
        - {name: confg, mountPath: /etc/app} #! error pod/unknown-volume
  volumes: [{name: config, emptyDir: {}}]
---
apiVersion: v1
kind: Pod
metadata: {name: paths}
spec:
  containers:
    - name: web
      image: nginx:1.27
      volumeMounts:
        - {name: data, mountPath: /data}
        - {name: data, mountPath: /data} #! error pod/mount-path
  volumes: [{name: data, emptyDir: {}}]
---
apiVersion: v1
kind: Pod
metadata: {name: sub-paths}
spec:
  containers:
    - name: web
      image: nginx:1.27
      volumeMounts:
        - {name: data, mountPath: /a, subPath: logs/a}
        - {name: data, mountPath: /b, subPath: /logs/b} #! error pod/sub-path
        - {name: data, mountPath: /c, subPath: c, subPathExpr: $(POD)} #! error pod/sub-path
  volumes: [{name: data, emptyDir: {}}]
---
apiVersion: v1
kind: Pod
metadata: {name: options}
spec:
  containers:
    - name: web
      image: nginx:1.27
      securityContext: {privileged: false} #! error pod/mount-options
      volumeMounts:
        - {name: data, mountPath: /a, readOnly: true, recursiveReadOnly: Enabled}
        - {name: data, mountPath: /b, mountPropagation: Bidirectional}
        - {name: data, mountPath: /c, recursiveReadOnly: Enabled} #! error pod/mount-options
  volumes: [{name: data, emptyDir: {}}]
---
apiVersion: v1
kind: Pod
metadata: {name: devices}
spec:
  containers:
    - name: web
      image: nginx:1.27
      volumeDevices:
        - {name: disk, devicePath: /dev/xvda}
        - {name: data, devicePath: /dev/xvdb} #! error pod/volume-device
  volumes:
    - {name: disk, persistentVolumeClaim: {claimName: disk}}
    - {name: data, emptyDir: {}}
