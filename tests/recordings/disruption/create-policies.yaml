title: The generators of quotas, budgets and priority classes
nodes: [node-a]
objects: []
steps:
- {run: 'kubectl create quota q --hard=cpu=1,memory=1024Mi --scopes=NotBestEffort --dry-run=client -o yaml'}
- {run: kubectl create quota q --hard=cpu}
- {run: kubectl create quota q --hard=cpu=x}
- {run: kubectl create quota q --hard=nothing=1}
- {run: kubectl create quota q}
- {run: kubectl create quota q}
- {run: kubectl create pdb p --selector=app=a --max-unavailable=50% --dry-run=client -o yaml}
- {run: kubectl create pdb p --min-available=1}
- {run: kubectl create pdb p --selector=app=a}
- {run: kubectl create pdb p --selector=app=a --min-available=1 --max-unavailable=1}
- {run: kubectl create pdb p --selector=app=a --min-available=x}
- {run: 'kubectl create pdb p --selector=''app in (a,b),tier'' --min-available=1 --dry-run=client -o yaml'}
- {run: kubectl create pdb p --selector=app=a --min-available=1}
- {run: kubectl create pdb p --selector=app=a --min-available=1}
- {run: kubectl create priorityclass high --value=1000 --description=urgent --dry-run=client -o yaml}
- {run: kubectl create pc high --value=2000000000}
- {run: kubectl create pc high --value=1000}
- {run: kubectl describe pc high}
