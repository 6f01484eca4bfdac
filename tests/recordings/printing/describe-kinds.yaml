title: Descriptions of a full pod template and of stored kinds
images: {missing: pull-error}
objects:
  - {apiVersion: v1, kind: ConfigMap, metadata: {name: settings}, data: {mode: fast, file: "a\tb\nc\n"}, binaryData: {blob: AAEC}}
  - {apiVersion: v1, kind: Secret, metadata: {name: login}, stringData: {user: sample, password: sample-1}}
  - {apiVersion: v1, kind: Service, metadata: {name: shop}, spec: {clusterIP: None, selector: {app: shop}, ports: [{name: http, port: 80, targetPort: http}, {name: other, port: 81, targetPort: unknown}]}}
  - {apiVersion: v1, kind: Service, metadata: {name: away}, spec: {type: ExternalName, externalName: example.com}}
  - {apiVersion: v1, kind: Pod, metadata: {name: stuck}, spec: {containers: [{name: c, image: missing}]}}
  - apiVersion: apps/v1
    kind: Deployment
    metadata: {name: shop, annotations: {note: "two\nlines"}}
    spec:
      replicas: 1
      strategy: {type: Recreate}
      selector: {matchExpressions: [{key: app, operator: In, values: [shop, store]}]}
      template:
        metadata: {labels: {app: shop, tier: front}, annotations: {scrape: "true"}}
        spec:
          serviceAccountName: default
          nodeSelector: {kubernetes.io/os: linux}
          tolerations: [{key: zone, value: a, effect: NoSchedule}, {key: any, operator: Exists}]
          containers:
            - name: shop
              image: nginx:1.27
              command: [sh, -c]
              args: ["echo one\necho two"]
              ports: [{name: http, containerPort: 8080}, {containerPort: 53, protocol: UDP}]
              resources: {requests: {cpu: 250m, memory: 64Mi}, limits: {memory: 128Mi}}
              livenessProbe: {httpGet: {path: "/health?full=1", port: http}, initialDelaySeconds: 3}
              readinessProbe: {exec: {command: [cat, /ready]}}
              startupProbe: {tcpSocket: {port: 8080}}
              envFrom: [{configMapRef: {name: settings}, prefix: S_}, {secretRef: {name: login, optional: true}}]
              env:
                - {name: PLAIN, value: "one\ntwo"}
                - {name: TIER, valueFrom: {fieldRef: {fieldPath: "metadata.labels['tier']"}}}
                - {name: NODE, valueFrom: {fieldRef: {fieldPath: spec.nodeName}}}
                - {name: CPU, valueFrom: {resourceFieldRef: {resource: limits.cpu}}}
                - {name: MEMORY, valueFrom: {resourceFieldRef: {resource: limits.memory, divisor: 1Mi}}}
                - {name: USER, valueFrom: {secretKeyRef: {name: login, key: user}}}
                - {name: MODE, valueFrom: {configMapKeyRef: {name: settings, key: mode}}}
              volumeMounts: [{name: scratch, mountPath: /tmp}, {name: settings, mountPath: /etc/mode, subPath: mode, readOnly: true}]
          volumes:
            - {name: scratch, emptyDir: {}}
            - {name: settings, configMap: {name: settings}}
            - {name: login, secret: {secretName: login}}
            - {name: logs, hostPath: {path: /var/log}}
            - {name: about, downwardAPI: {items: [{path: labels, fieldRef: {fieldPath: metadata.labels}}]}}
steps:
  - run: kubectl describe deployment shop
  - run: kubectl describe rs shop
  - run: kubectl describe pods -l app=shop
  - run: kubectl describe pod stuck --show-events=false
  - run: kubectl describe svc away shop
  - run: kubectl describe cm/settings secret/login sa/default
  - run: kubectl describe pod nobody
  - run: kubectl describe pod/stu
  - run: kubectl describe rc
  - run: kubectl describe namespace default
