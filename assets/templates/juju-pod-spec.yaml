# Juju pod spec: What a Kubernetes charm hands to pod-spec-set, with a CRD and a resource of it.
version: 3 # Without it, Juju reads the legacy form.
containers:
  - name: operator
    imageDetails:
      imagePath: registry.example.com/pytorch-operator:1.0
    ports:
      - name: metrics
        containerPort: 8443
    envConfig:
      LOG_LEVEL: info
      MY_POD_NAME:
        field:
          path: metadata.name
    volumeConfig:
      - name: settings
        mountPath: /etc/operator
        files:
          - path: settings.yaml # A file name, without `/`.
            content: |
              threads: 2
    kubernetes: # Probes and the security context go here.
      readinessProbe:
        tcpSocket:
          port: metrics
serviceAccount:
  roles:
    - global: true
      rules:
        - apiGroups: [kubeflow.org]
          resources: [pytorchjobs]
          verbs: [get, list, watch, update]
kubernetesResources:
  customResourceDefinitions:
    - name: pytorchjobs.kubeflow.org # <plural>.<group>
      spec:
        group: kubeflow.org
        scope: Namespaced # Juju has no default for it.
        names:
          kind: PyTorchJob
          plural: pytorchjobs
        versions:
          - name: v1
            served: true
            storage: true
            schema:
              openAPIV3Schema:
                type: object
                properties:
                  spec:
                    type: object
                    properties:
                      workers:
                        type: integer
                        minimum: 1
  customResources: # Checked against the CRD above.
    pytorchjobs.kubeflow.org:
      - apiVersion: kubeflow.org/v1
        kind: PyTorchJob
        metadata:
          name: mnist
        spec:
          workers: 2
