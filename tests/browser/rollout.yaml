steps:
  - run: kubectl create deployment web --image=nginx:1.26 --replicas=4
  - run: kubectl expose deployment web --port=80
  - id: roll
    run: kubectl set image deployment/web nginx=nginx:1.27
    ask: {fields: [endpoints, path]}
