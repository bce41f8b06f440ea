# options: --kubernetes-version 1.37
apiVersion: v1
kind: Pod
metadata: {name: certificates}
spec:
  securityContext: {seLinuxChangePolicy: MountOption}
  containers: [{name: web, image: nginx:1.27}]
  volumes:
    - name: tls
      projected:
        sources:
          - clusterTrustBundle: {signerName: example.com/ca, labelSelector: {}, path: ca.pem}
          - clusterTrustBundle: {name: "example.com:ca:old", labelSelector: {}, path: old.pem} #! error pod/projection
          - podCertificate: {signerName: example.com/ca, keyType: ED25519, keyPath: key.pem}
          - podCertificate: {signerName: ca, keyType: ED25519, keyPath: other.pem} #! error pod/projection
