```yaml #! error yaml/markdown-fence
apiVersion: v1
kind: ConfigMap
metadata: {name: settings-47}
```
---
apiVersion: v1
kind: ConfigMap
metadata: {name: settings-48}
data:
  README.md: |
    ```sh
    make
    ```
