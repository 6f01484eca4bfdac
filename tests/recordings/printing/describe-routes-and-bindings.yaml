objects:
  - {apiVersion: v1, kind: Service, metadata: {name: web}, spec: {selector: {app: web}, ports: [{name: http, port: 80}]}}
  - apiVersion: networking.k8s.io/v1
    kind: Ingress
    metadata: {name: shop}
    spec:
      ingressClassName: edge
      tls: [{secretName: cert, hosts: [a.example.com, b.example.com]}, {hosts: [c.example.com]}]
      rules:
        - host: a.example.com
          http: {paths: [{path: /, pathType: Prefix, backend: {service: {name: web, port: {number: 80}}}}, {path: /old, pathType: Exact, backend: {service: {name: gone, port: {name: http}}}}]}
        - http: {paths: [{path: /files, pathType: Prefix, backend: {resource: {apiGroup: example.com, kind: Bucket, name: files}}}]}
  - {apiVersion: networking.k8s.io/v1, kind: Ingress, metadata: {name: plain}, spec: {defaultBackend: {service: {name: web, port: {name: http}}}}}
steps:
  - run: kubectl describe ingress shop
  - run: kubectl describe ingress plain
  - run: kubectl create rolebinding look --clusterrole=view --serviceaccount=default:robot --user=sample
  - run: kubectl describe rolebinding look
  - run: kubectl create secret docker-registry pull --docker-username=sample --docker-password=sample --docker-email=sample@example.com
  - run: kubectl get secret pull -o jsonpath={.type}{.data}
  - run: kubectl create secret docker-registry half --docker-username=sample
