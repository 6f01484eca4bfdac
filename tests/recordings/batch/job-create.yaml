title: kubectl create job and cronjob
images: {'done:1': completes}
steps:
- {run: 'kubectl create job task --image=done:1 -- echo hi'}
- {run: kubectl wait --for=condition=complete job/task}
- {run: kubectl describe job task}
- {run: 'kubectl create job task --image=done:1'}
- {run: kubectl create job x}
- {run: kubectl create job x --from=job/task}
- {run: kubectl create job x --from=cronjob/none}
- {run: kubectl create job x --image=a --from=cronjob/b}
- {run: kubectl create job x --image=a -n default --dry-run=client -o yaml}
- {run: 'kubectl create cronjob tick --image=done:1 --schedule="0 4 29 2 *" -n default --dry-run=client -o yaml -- date'}
- {run: 'kubectl create cronjob tick --image=done:1 --schedule="0 4 29 2 *"'}
- {run: kubectl create cronjob t --image=a}
- {run: kubectl create cj t --image=a --schedule=x}
- {run: kubectl create job x --from=cronjob/tick -- date}
- {run: kubectl describe cronjob tick}
- {run: kubectl create job x --from=cj/tick}
- {run: kubectl get cronjobs -o wide}
