apiVersion: admissionregistration.k8s.io/v1
kind: MutatingWebhookConfiguration
metadata: {name: valid}
webhooks:
  - name: check.example.com
    sideEffects: None
    admissionReviewVersions: [v2, v1]
    clientConfig: {service: {name: check, namespace: hooks, path: /mutate/}}
    rules: [{operations: [CREATE], apiGroups: [""], apiVersions: [v1], resources: ["*", pods/*]}]
    matchConditions: [{name: not-a-dry-run, expression: "!request.dryRun"}]
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingWebhookConfiguration
metadata: {name: short-name}
webhooks:
  - name: example.com #! error admission/webhook-name
    sideEffects: None
    admissionReviewVersions: [v1]
    clientConfig: {url: "https://check.example.com"}
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingWebhookConfiguration
metadata: {name: settings}
webhooks:
  - name: check.example.com
    sideEffects: Unknown #! error admission/webhook-setting
    timeoutSeconds: 60 #! error admission/webhook-setting
    admissionReviewVersions: [v1]
    clientConfig: {url: "https://check.example.com"}
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingWebhookConfiguration
metadata: {name: versions}
webhooks:
  - name: check.example.com
    sideEffects: None
    admissionReviewVersions: [v2] #! error admission/review-versions
    clientConfig: {url: "https://check.example.com"}
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingWebhookConfiguration
metadata: {name: plain-http}
webhooks:
  - name: check.example.com
    sideEffects: None
    admissionReviewVersions: [v1]
    clientConfig: {url: "http://check.example.com"} #! error admission/client-config
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingWebhookConfiguration
metadata: {name: relative-path}
webhooks:
  - name: check.example.com
    sideEffects: None
    admissionReviewVersions: [v1]
    clientConfig:
      service: {name: check, namespace: hooks, path: validate} #! error admission/client-config
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingWebhookConfiguration
metadata: {name: wildcards}
webhooks:
  - name: check.example.com
    sideEffects: None
    admissionReviewVersions: [v1]
    clientConfig: {url: "https://check.example.com"}
    rules:
      - operations: ["*", CREATE] #! error admission/rule
        apiGroups: [""]
        apiVersions: [v1]
        resources: [pods/*, pods/exec] #! error admission/rule
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingWebhookConfiguration
metadata: {name: conditions}
webhooks:
  - name: check.example.com
    sideEffects: None
    admissionReviewVersions: [v1]
    clientConfig: {url: "https://check.example.com"}
    matchConditions:
      - name: not a dry run #! error admission/match-condition
        expression: "!request.dryRun"
      - name: not-allowed
        expression: "!authorizer.group('').resource('pods').check('create').allowed()"
      - name: misspelt
        expression: "has(objetc.spec)" #! error admission/match-condition
