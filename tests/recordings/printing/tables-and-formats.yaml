title: Tables, selectors and output formats
images: {missing: pull-error, broken: crashes, once: completes}
files:
  web.yaml: |
    apiVersion: apps/v1
    kind: Deployment
    metadata: {name: web, labels: {app: web, example.com/team: blue}}
    spec:
      replicas: 1
      selector: {matchLabels: {app: web}}
      template:
        metadata: {labels: {app: web}}
        spec: {containers: [{name: web, image: "nginx:1.27"}, {name: log, image: busybox}]}
    ---
    apiVersion: v1
    kind: Service
    metadata: {name: web}
    spec: {clusterIP: None, selector: {app: web}, ports: [{name: http, port: 80}, {name: dns, port: 53, protocol: UDP}]}
objects:
  - web.yaml
  - {apiVersion: v1, kind: Pod, metadata: {name: a-pull, labels: {rank: "10"}}, spec: {containers: [{name: c, image: missing}]}}
  - {apiVersion: v1, kind: Pod, metadata: {name: b-crash, labels: {rank: "9"}}, spec: {containers: [{name: c, image: broken}]}}
  - {apiVersion: v1, kind: Pod, metadata: {name: c-done}, spec: {restartPolicy: Never, containers: [{name: c, image: once}]}}
  - {apiVersion: v1, kind: Pod, metadata: {name: d-wait}, spec: {nodeSelector: {disk: ssd}, containers: [{name: c, image: nginx}]}}
  - {apiVersion: v1, kind: ConfigMap, metadata: {name: settings}, data: {mode: "<fast>", size: "2"}}
  - {apiVersion: v1, kind: Secret, metadata: {name: login}, stringData: {user: sample}}
  - {apiVersion: v1, kind: PersistentVolumeClaim, metadata: {name: data}, spec: {storageClassName: slow, accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}}
  - {apiVersion: networking.k8s.io/v1, kind: Ingress, metadata: {name: front}, spec: {rules: [{host: a.example.com}, {host: b.example.com}]}}
steps:
  - run: kubectl get all -l app=web
  - run: kubectl get pods -o wide
  - run: kubectl get deploy,svc web -o wide -L example.com/team,app --show-labels
  - run: kubectl get -f web.yaml
  - run: kubectl get cm/settings secret/login pvc/data ing/front sa/default
  - run: kubectl get pods --no-headers --show-kind -l '!app'
  - run: kubectl get pods --field-selector status.phase!=Running,spec.restartPolicy=Always
  - run: kubectl get pods --field-selector spec.image=nginx
  - run: kubectl get rs --field-selector status.replicas=1
  - run: kubectl get pods -l rank --sort-by .metadata.labels.rank
  - run: kubectl get pods --sort-by .nothing
  - run: kubectl get pods a-pull nobody nothing
  - run: kubectl get pods nobody --ignore-not-found
  - run: kubectl get rc
  - run: kubectl get rc -o yaml
  - run: kubectl get rc,pv
  - run: kubectl get pods -l 'a in'
  - run: kubectl get deploy,cm -o name
  - run: kubectl get pods -o table
  - run: kubectl get pods -o yaml --show-labels
  - run: kubectl get pods -o jsonpath='{range .items[?(@.status.phase=="Running")]}{.spec.containers[*].image}{"\n"}{end}'
  - run: kubectl get cm settings -o jsonpath={.data}
  - run: kubectl get deploy web -o jsonpath-as-json={.spec.selector}
  - run: kubectl get deploy web -o jsonpath={.status.conditions[*].reason}
  - run: kubectl get rs -o jsonpath={.items[0].status}
  - run: kubectl get pods -o jsonpath={.items[0}
  - run: kubectl get pods -l rank -o custom-columns=NAME:metadata.name,LABELS:.metadata.labels,OWNER:.metadata.ownerReferences[*].kind
  - run: kubectl get pod a-pull -o custom-columns=IMAGE:.spec.containers[1].image
  - run: kubectl get events --field-selector involvedObject.kind=Deployment
  - run: kubectl get pod a-pull -n elsewhere
