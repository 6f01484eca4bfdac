title: Pod Security levels refuse pods, not workloads
objects: []
steps:
- {run: kubectl create namespace team}
- {run: kubectl label namespace team --overwrite pod-security.kubernetes.io/enforce=baseline}
- apply:
    apiVersion: v1
    kind: Pod
    metadata:
      name: bad
      labels: {app: bad}
      namespace: team
    spec:
      containers:
      - name: main
        image: bad:1
        ports:
        - {containerPort: 80, hostPort: 80}
        livenessProbe:
          tcpSocket: {host: db, port: 1}
        securityContext:
          privileged: true
          capabilities:
            add: [NET_ADMIN, CHOWN]
      hostNetwork: true
      hostPID: true
      volumes:
      - name: h
        hostPath: {path: /}
      securityContext:
        runAsUser: 0
        sysctls:
        - {name: kernel.msgmax, value: '1'}
        seccompProfile: {type: Unconfined}
        seLinuxOptions: {user: u, type: t}
        appArmorProfile: {type: Unconfined}
- {run: 'kubectl run plain --image=x:1 -n team'}
- {run: kubectl label namespace team --overwrite pod-security.kubernetes.io/enforce=restricted}
- apply:
    apiVersion: v1
    kind: Pod
    metadata:
      name: bad
      labels: {app: bad}
      namespace: team
    spec:
      containers:
      - name: main
        image: bad:1
        ports:
        - {containerPort: 80, hostPort: 80}
        livenessProbe:
          tcpSocket: {host: db, port: 1}
        securityContext:
          privileged: true
          capabilities:
            add: [NET_ADMIN, CHOWN]
      hostNetwork: true
      hostPID: true
      volumes:
      - name: h
        hostPath: {path: /}
      securityContext:
        runAsUser: 0
        sysctls:
        - {name: kernel.msgmax, value: '1'}
        seccompProfile: {type: Unconfined}
        seLinuxOptions: {user: u, type: t}
        appArmorProfile: {type: Unconfined}
- {run: 'kubectl run next --image=x:1 -n team'}
- apply:
    apiVersion: v1
    kind: Pod
    metadata:
      name: good
      labels: {app: good}
      namespace: team
    spec:
      containers:
      - name: main
        image: good:1
        securityContext:
          allowPrivilegeEscalation: false
          capabilities:
            drop: [ALL]
      securityContext:
        runAsNonRoot: true
        seccompProfile: {type: RuntimeDefault}
- {run: 'kubectl create deployment web --image=web:1 -n team'}
- {run: kubectl delete deployment web -n team}
- {run: kubectl label namespace team --overwrite pod-security.kubernetes.io/enforce=strict}
- {run: kubectl label namespace team --overwrite pod-security.kubernetes.io/enforce=privileged pod-security.kubernetes.io/warn=restricted}
- {run: 'kubectl run warned --image=x:1 -n team'}
