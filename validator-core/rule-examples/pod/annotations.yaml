apiVersion: v1
kind: Pod
metadata:
  name: cost
  annotations:
    controller.kubernetes.io/pod-deletion-cost: "+10" #! error pod/annotation
spec:
  containers: [{name: web, image: nginx:1.27}]
---
apiVersion: v1
kind: Pod
metadata:
  name: tolerations
  annotations:
    scheduler.alpha.kubernetes.io/tolerations: '[{"operator": "Equal"}]' #! error pod/toleration
spec:
  containers: [{name: web, image: nginx:1.27}]
---
apiVersion: v1
kind: Pod
metadata:
  name: obsolete
  annotations:
    seccomp.security.alpha.kubernetes.io/pod: runtime/default #! warning pod/obsolete-annotation
spec:
  containers: [{name: web, image: nginx:1.27}]
---
apiVersion: v1
kind: Pod
metadata:
  name: disagreeing
  annotations:
    container.apparmor.security.beta.kubernetes.io/web: unconfined
spec:
  containers:
    - name: web
      image: nginx:1.27
      securityContext: {appArmorProfile: {type: RuntimeDefault}} #! error pod/apparmor-profile
