apiVersion: v1
kind: Pod
metadata: {name: mounts}
spec:
  containers:
    - name: web
      image: nginx
      securityContext: {privileged: true}
      volumeMounts:
        - {name: scratch, mountPath: /scratch, subPath: web, mountPropagation: Bidirectional}
        - {name: logs, mountPath: /logs, subPathExpr: $(POD), readOnly: true, recursiveReadOnly: Enabled}
      volumeDevices: [{name: disk, devicePath: /dev/disk}]
  volumes:
    - {name: scratch, emptyDir: {medium: Memory, sizeLimit: 1Gi}}
    - {name: logs, hostPath: {path: /var/log, type: Directory}}
    - {name: disk, persistentVolumeClaim: {claimName: disk, readOnly: true}}
    - {name: model, image: {reference: "example.com/model:1", pullPolicy: IfNotPresent}}
    - name: cache
      ephemeral:
        volumeClaimTemplate:
          metadata: {labels: {app: web}, annotations: {note: text}}
          spec: {accessModes: [ReadWriteOnce], storageClassName: fast, resources: {requests: {storage: 1Gi}}}
    - name: driver
      csi: {driver: csi.example.com, fsType: ext4, readOnly: true, volumeAttributes: {size: small}, nodePublishSecretRef: {name: access}}
---
apiVersion: v1
kind: Pod
metadata: {name: files}
spec:
  serviceAccountName: web
  containers: [{name: web, image: nginx}]
  volumes:
    - {name: settings, configMap: {name: settings, defaultMode: 420, optional: true, items: [{key: a, path: a.conf, mode: 256}]}}
    - {name: access, secret: {secretName: access, defaultMode: 256, optional: false, items: [{key: b, path: keys/b}]}}
    - name: about
      downwardAPI:
        defaultMode: 420
        items:
          - {path: labels, mode: 292, fieldRef: {fieldPath: metadata.labels}}
          - {path: cpu, resourceFieldRef: {containerName: web, resource: limits.cpu, divisor: 1m}}
    - name: all
      projected:
        defaultMode: 420
        sources:
          - configMap: {name: settings, optional: true, items: [{key: a, path: a}]}
          - secret: {name: access, optional: true, items: [{key: b, path: b}]}
          - downwardAPI: {items: [{path: name, fieldRef: {fieldPath: metadata.name}}]}
          - serviceAccountToken: {path: token, audience: shop, expirationSeconds: 3600}
---
apiVersion: v1
kind: Pod
metadata: {name: network-disks}
spec:
  containers: [{name: web, image: nginx}]
  volumes:
    - {name: nfs, nfs: {server: nfs.example.com, path: /exports, readOnly: true}}
    - name: iscsi
      iscsi: {targetPortal: "192.0.2.9:3260", portals: [192.0.2.10], iqn: "iqn.2001-04.com.example:disk", lun: 1, iscsiInterface: default,
        initiatorName: "iqn.2001-04.com.example:node", chapAuthDiscovery: true, chapAuthSession: true, secretRef: {name: chap}, fsType: ext4, readOnly: true}
    - {name: fc, fc: {targetWWNs: [500a0982991b8dc5], lun: 2, fsType: ext4, readOnly: true}}
    - {name: wwid, fc: {wwids: [3600508b4]}}
    - {name: rbd, rbd: {monitors: [192.0.2.11], image: disk, pool: rbd, user: admin, keyring: /keyring, secretRef: {name: ceph}, fsType: xfs, readOnly: true}}
    - {name: cephfs, cephfs: {monitors: [192.0.2.11], path: /, user: admin, secretFile: /secret, secretRef: {name: ceph}, readOnly: true}}
    - {name: gluster, glusterfs: {endpoints: gluster, path: shared, readOnly: true}}
    - {name: git, gitRepo: {repository: example.com/site.git, revision: main, directory: site}}
    - {name: flex, flexVolume: {driver: example/lvm, fsType: ext4, options: {size: 1G}, secretRef: {name: lvm}, readOnly: true}}
---
apiVersion: v1
kind: Pod
metadata: {name: vendor-disks}
spec:
  containers: [{name: web, image: nginx}]
  volumes:
    - {name: aws, awsElasticBlockStore: {volumeID: vol-1, partition: 1, fsType: ext4, readOnly: true}}
    - {name: gce, gcePersistentDisk: {pdName: disk, partition: 1, fsType: ext4, readOnly: true}}
    - {name: azure-disk, azureDisk: {diskName: disk, diskURI: /subscriptions/a/disk, kind: Managed, cachingMode: None, fsType: ext4, readOnly: true}}
    - {name: azure-file, azureFile: {secretName: azure, shareName: share, readOnly: true}}
    - {name: cinder, cinder: {volumeID: disk, secretRef: {name: cinder}, fsType: ext4, readOnly: true}}
    - {name: vsphere, vsphereVolume: {volumePath: disk.vmdk, storagePolicyName: gold, storagePolicyID: g1, fsType: ext4}}
    - {name: flocker, flocker: {datasetName: data}}
    - {name: photon, photonPersistentDisk: {pdID: disk, fsType: ext4}}
    - {name: portworx, portworxVolume: {volumeID: disk, fsType: ext4, readOnly: true}}
    - {name: quobyte, quobyte: {registry: "quobyte.example.com:7861", volume: data, user: root, group: root, tenant: shop, readOnly: true}}
    - name: scaleio
      scaleIO: {gateway: gateway.example.com, system: main, volumeName: data, secretRef: {name: scaleio}, sslEnabled: true,
        protectionDomain: a, storagePool: b, storageMode: ThinProvisioned, fsType: xfs, readOnly: true}
    - {name: storageos, storageos: {volumeName: data, volumeNamespace: shop, secretRef: {name: storageos}, fsType: ext4, readOnly: true}}
