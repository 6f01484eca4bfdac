title: Nodes, namespaces and the kubelet's actions
nodes: [a, b]
images: {typo: pull-error}
steps:
  - run: kubectl create deployment web --image=web:1 --replicas=2
  - evict: "web-#1-#any"
  - unready: "web-#1-#any"
  - run: kubectl create namespace other
  - run: kubectl run lost --image=typo -n other
  - run: kubectl taint node a b gone=yes:NoExecute
