apiVersion: v1
kind: ConfigMap
metadata: {name: settings-64}
# The second object
apiVersion: v1 #! warning yaml/missing-separator
kind: ConfigMap
metadata: {name: settings-65}
