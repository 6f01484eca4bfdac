# A sample answer file: every answer is right.
student: sample-a
answers:
  change-the-count:
    apply:
      pods:
        - {name: web-*, count: 4, owner: ReplicaSet/web}
    scale:
      pods: []
    apply-again:
      pods:
        - {name: web-*, count: 4, owner: ReplicaSet/web}
  down-by-one:
    create:
      pods:
        - {name: first, owner: ReplicaSet/web}
        - {name: second, owner: ReplicaSet/web}
        - {name: web-*, owner: ReplicaSet/web}
    down:
      pods:
        - {name: second, owner: ReplicaSet/web}
        - {name: web-*, owner: ReplicaSet/web}
  new-template:
    set-image:
      pods:
        - {name: web-*, count: 2, owner: ReplicaSet/web, image: nginx:1.27}
    delete-one:
      pods:
        - {name: web-*, owner: ReplicaSet/web, image: nginx:1.27}
        - {name: web-*, owner: ReplicaSet/web, image: nginx:1.28}
  old-and-young:
    up:
      pods:
        - {name: ash, owner: ReplicaSet/web}
        - {name: web-*, count: 2, owner: ReplicaSet/web}
    down:
      pods:
        - {name: web-*, count: 2, owner: ReplicaSet/web}
  one-more-pod:
    run-first:
      pods:
        - {name: frontend-*, count: 3, owner: ReplicaSet/frontend}
    run-second:
      pods:
        - {name: frontend-*, count: 3, owner: ReplicaSet/frontend}
        - {name: second, owner: none}
  pod-in-trouble:
    exit:
      pods:
        - {name: ash, owner: ReplicaSet/web}
    probe:
      pods:
        - {name: ash, owner: ReplicaSet/web}
    evict:
      pods:
        - {name: ash, owner: ReplicaSet/web}
        - {name: web-*, owner: ReplicaSet/web}
  three-replicas:
    create:
      pods:
        - {name: web-*, count: 3, owner: ReplicaSet/web}
    delete-one:
      pods:
        - {name: web-*, count: 3, owner: ReplicaSet/web}
    delete-all:
      pods:
        - {name: web-*, count: 3, owner: ReplicaSet/web}
    apply-again:
      pods:
        - {name: web-*, count: 3, owner: ReplicaSet/web}
  up-and-down:
    up:
      pods:
        - {name: ash, owner: ReplicaSet/web}
        - {name: birch, owner: ReplicaSet/web}
        - {name: web-*, count: 2, owner: ReplicaSet/web}
    down:
      pods:
        - {name: ash, owner: ReplicaSet/web}
        - {name: birch, owner: ReplicaSet/web}
  add-and-remove-labels:
    add:
      pods:
        - {name: web-*, count: 3, owner: ReplicaSet/web}
    remove:
      pods:
        - {name: web-*, owner: none}
        - {name: web-*, count: 3, owner: ReplicaSet/web}
    delete:
      pods:
        - {name: web-*, owner: none}
  comparing-versions:
    replicaset:
      rejected: true
      pods:
        - {name: one, owner: none}
        - {name: three, owner: none}
    command-line:
      pods:
        - {name: one, owner: none}
  four-operators:
    in:
      pods:
        - {name: ash, owner: ReplicaSet/red}
        - {name: birch, owner: none}
        - {name: cedar, owner: none}
        - {name: elm, owner: none}
        - {name: red-*, owner: ReplicaSet/red}
    not-in:
      pods:
        - {name: ash, owner: ReplicaSet/red}
        - {name: birch, owner: none}
        - {name: cedar, owner: ReplicaSet/green}
        - {name: elm, owner: none}
        - {name: green-*, owner: ReplicaSet/green}
        - {name: red-*, owner: ReplicaSet/red}
    exists:
      pods:
        - {name: ash, owner: ReplicaSet/red}
        - {name: birch, owner: ReplicaSet/blue}
        - {name: blue-*, owner: ReplicaSet/blue}
        - {name: cedar, owner: ReplicaSet/green}
        - {name: elm, owner: none}
        - {name: green-*, owner: ReplicaSet/green}
        - {name: red-*, owner: ReplicaSet/red}
    does-not-exist:
      pods:
        - {name: ash, owner: ReplicaSet/red}
        - {name: birch, owner: ReplicaSet/blue}
        - {name: blue-*, owner: ReplicaSet/blue}
        - {name: cedar, owner: ReplicaSet/green}
        - {name: elm, owner: ReplicaSet/gold}
        - {name: gold-*, owner: ReplicaSet/gold}
        - {name: green-*, owner: ReplicaSet/green}
        - {name: red-*, owner: ReplicaSet/red}
  label-values:
    ash:
      pods:
        - {name: ash, owner: none}
    birch:
      rejected: true
      pods:
        - {name: ash, owner: none}
    cedar:
      rejected: true
      pods:
        - {name: ash, owner: none}
    elm:
      pods:
        - {name: ash, owner: none}
        - {name: elm, owner: none}
  selector-and-template:
    ash:
      pods:
        - {name: ash-*, owner: ReplicationController/ash}
    birch:
      pods:
        - {name: ash-*, owner: ReplicationController/ash}
        - {name: birch-*, count: 2, owner: ReplicationController/birch}
    cedar:
      rejected: true
      pods:
        - {name: ash-*, owner: ReplicationController/ash}
        - {name: birch-*, count: 2, owner: ReplicationController/birch}
    elm:
      rejected: true
      pods:
        - {name: ash-*, owner: ReplicationController/ash}
        - {name: birch-*, count: 2, owner: ReplicationController/birch}
    fir:
      rejected: true
      pods:
        - {name: ash-*, owner: ReplicationController/ash}
        - {name: birch-*, count: 2, owner: ReplicationController/birch}
  stray-pod:
    create:
      pods:
        - {name: stray, owner: ReplicaSet/web}
        - {name: web-*, count: 2, owner: ReplicaSet/web}
    edit-label:
      pods:
        - {name: stray, owner: none}
        - {name: web-*, count: 3, owner: ReplicaSet/web}
    scale:
      pods:
        - {name: stray, owner: none}
    label:
      pods: []
  two-replicasets:
    create:
      pods:
        - {name: blue-*, count: 2, owner: ReplicaSet/blue}
        - {name: green-*, count: 3, owner: ReplicaSet/green}
    delete:
      pods:
        - {name: green-*, count: 3, owner: ReplicaSet/green}
  cascade-flag:
    first-delete:
      pods:
        - {name: web-*, count: 3, owner: none}
    delete-pod:
      pods:
        - {name: web-*, count: 2, owner: none}
    create:
      pods:
        - {name: web-*, count: 3, owner: ReplicationController/web}
    second-delete:
      pods: []
  delete-the-controller:
    delete-replicaset:
      pods:
        - {name: birch, owner: none}
    delete-pod:
      pods: []
  finalizer:
    delete:
      pods:
        - {name: ash, owner: ReplicaSet/web, status: Terminating}
        - {name: web-*, count: 2, owner: ReplicaSet/web, status: Running}
    patch:
      pods:
        - {name: web-*, count: 2, owner: ReplicaSet/web, status: Running}
  before-deployments:
    update:
      pods:
        - {name: web-#1-*, count: 2, owner: ReplicationController/web}
    undo:
      rejected: true
      pods:
        - {name: web-#1-*, count: 2, owner: ReplicationController/web}
  first-deployment:
    create:
      pods:
        - {name: web-#1-*, count: 2, owner: ReplicaSet/web-#1}
    delete-below:
      pods:
        - {name: web-#1-*, count: 2, owner: ReplicaSet/web-#1}
    delete:
      pods: []
  image-typo:
    set-image:
      pods:
        - {name: web-#1-*, count: 3, owner: ReplicaSet/web-#1}
        - {name: web-#2-*, count: 2, owner: ReplicaSet/web-#2}
    undo:
      pods:
        - {name: web-#1-*, count: 4, owner: ReplicaSet/web-#1}
  new-image:
    set-image:
      pods:
        - {name: web-#2-*, count: 3, owner: ReplicaSet/web-#2}
    scale:
      pods:
        - {name: web-#2-*, count: 2, owner: ReplicaSet/web-#2}
    undo:
      pods:
        - {name: web-#1-*, count: 2, owner: ReplicaSet/web-#1}
  pause-and-resume:
    set-image:
      pods:
        - {name: web-#1-*, count: 2, owner: ReplicaSet/web-#1}
    scale:
      pods:
        - {name: web-#1-*, count: 3, owner: ReplicaSet/web-#1}
    resume:
      pods:
        - {name: web-#2-*, count: 3, owner: ReplicaSet/web-#2}
  progress-deadline:
    after-1-minute:
      pods:
        - {name: web-*, count: 2, owner: ReplicaSet/web-#1}
        - {name: web-*, owner: ReplicaSet/web-#2}
    set-image:
      pods:
        - {name: web-*, count: 2, owner: ReplicaSet/web-#3}
      workloads:
        - {name: Deployment/web, owner: none, desired: 2}
        - {name: ReplicaSet/web-#1, owner: Deployment/web, desired: 0}
        - {name: ReplicaSet/web-#2, owner: Deployment/web, desired: 0}
        - {name: ReplicaSet/web-#3, owner: Deployment/web, desired: 2}
  recreate:
    set-image:
      pods:
        - {name: web-*, count: 3, owner: ReplicaSet/web-#2, ready: false}
    undo:
      pods:
        - {name: web-*, count: 3, owner: ReplicaSet/web-#1, born: new}
  surge-and-unavailable:
    defaults:
      path: {most-pods: 13, fewest-available: 8}
    one-and-zero:
      path: {most-pods: 11, fewest-available: 10}
  three-changes:
    label:
      pods:
        - {name: web-*, count: 2, owner: ReplicaSet/web-#1, born: survivor}
    set-env:
      pods:
        - {name: web-*, count: 2, owner: ReplicaSet/web-#2, born: new}
    restart:
      pods:
        - {name: web-*, count: 2, owner: ReplicaSet/web-#3, born: new}
  anti-affinity:
    create:
      pods:
        - {name: web-*, owner: ReplicaSet/web, node: node-1}
        - {name: web-*, owner: ReplicaSet/web, node: node-2}
    up:
      pods:
        - {name: web-*, owner: ReplicaSet/web, node: node-1}
        - {name: web-*, owner: ReplicaSet/web, node: node-2}
        - {name: web-*, owner: ReplicaSet/web, node: none}
    down:
      pods:
        - {name: web-*, owner: ReplicaSet/web, node: node-1}
        - {name: web-*, owner: ReplicaSet/web, node: node-2}
  cordon-and-taint:
    cordon:
      pods:
        - {name: alone, owner: none, status: Running}
        - {name: web-*, count: 2, owner: ReplicaSet/web, status: Running}
    taint:
      pods:
        - {name: web-*, count: 2, owner: ReplicaSet/web, status: Pending}
    remove-taint:
      pods:
        - {name: web-*, count: 2, owner: ReplicaSet/web, status: Pending}
    uncordon:
      pods:
        - {name: web-*, count: 2, owner: ReplicaSet/web, status: Running}
  cpu-requests:
    create:
      pods:
        - {name: ash, owner: none, status: Running}
        - {name: web-*, count: 2, owner: ReplicaSet/web, status: Running}
        - {name: web-*, count: 2, owner: ReplicaSet/web, status: Pending}
    delete:
      pods:
        - {name: web-*, count: 4, owner: ReplicaSet/web, status: Running}
  drain-with-a-budget:
    first-drain:
      rejected: true
      pods:
        - {name: web-*, count: 2, owner: ReplicaSet/web, node: node-1}
    second-drain:
      pods:
        - {name: web-*, count: 2, owner: ReplicaSet/web, node: node-2}
    uncordon:
      pods:
        - {name: web-*, count: 2, owner: ReplicaSet/web, node: node-2}
  node-versions:
    create:
      pods:
        - {name: web-*, count: 2, owner: ReplicaSet/web, node: node-2}
    label:
      pods:
        - {name: web-*, count: 2, owner: ReplicaSet/web, node: node-2}
    scale:
      pods:
        - {name: web-*, owner: ReplicaSet/web, count: 2, node: node-2}
        - {name: web-*, owner: ReplicaSet/web, node: none}
  silent-node:
    after-90-seconds:
      pods:
        - {name: alone, owner: none}
        - {name: web-*, count: 2, owner: ReplicaSet/web}
    after-5-more-minutes:
      pods:
        - {name: alone, owner: none}
        - {name: web-*, count: 4, owner: ReplicaSet/web}
    node-returns:
      pods:
        - {name: web-*, count: 2, owner: ReplicaSet/web}
  tolerations:
    taint:
      pods:
        - {name: web-*, owner: ReplicaSet/web, status: Running}
    scale:
      pods:
        - {name: web-*, owner: ReplicaSet/web, status: Running}
        - {name: web-*, owner: ReplicaSet/web, status: Pending}
    create:
      pods:
        - {name: trainer-*, owner: ReplicaSet/trainer, status: Running}
        - {name: web-*, owner: ReplicaSet/web, status: Running}
        - {name: web-*, owner: ReplicaSet/web, status: Pending}
  blue-and-green:
    create:
      endpoints:
        shop: [{name: blue-*, count: 2}]
    first-patch:
      endpoints:
        shop: [{name: green-*, count: 3}]
    second-patch:
      endpoints:
        shop: [{name: blue-*, count: 2}, {name: green-*, count: 3}]
  first-service:
    create:
      endpoints:
        shop: [{name: ash}, {name: web-*, count: 2}]
    probe:
      endpoints:
        shop: [{name: web-*, count: 2}]
    delete:
      pods:
        - {name: ash, owner: none}
        - {name: birch, owner: none}
        - {name: web-*, count: 2, owner: ReplicaSet/web}
  relabel-a-pod:
    remove-serving:
      pods:
        - {name: ash, owner: ReplicaSet/web}
        - {name: web-*, owner: ReplicaSet/web}
      endpoints:
        web: [{name: web-*}]
    change-app:
      pods:
        - {name: ash, owner: none}
        - {name: web-*, count: 2, owner: ReplicaSet/web}
      endpoints:
        web: [{name: web-*, count: 2}]
  pod-quota:
    create:
      pods:
        - {name: ash, owner: none}
        - {name: web-*, count: 2, owner: ReplicaSet/web}
    run:
      rejected: true
      pods:
        - {name: ash, owner: none}
        - {name: web-*, count: 2, owner: ReplicaSet/web}
    delete:
      pods:
        - {name: web-*, count: 3, owner: ReplicaSet/web}
  settings:
    create:
      pods:
        - {name: web-*, count: 2, owner: ReplicaSet/web-#1, ready: false}
    create-configmap:
      pods:
        - {name: web-*, count: 2, owner: ReplicaSet/web-#1, ready: true, born: survivor}
    patch-configmap:
      pods:
        - {name: web-*, count: 2, owner: ReplicaSet/web-#1, ready: true, born: survivor}
  first-statefulset:
    create:
      pods:
        - {name: db-0, owner: StatefulSet/db}
        - {name: db-1, owner: StatefulSet/db}
        - {name: db-2, owner: StatefulSet/db}
    delete:
      pods:
        - {name: db-0, owner: StatefulSet/db, born: survivor}
        - {name: db-1, owner: StatefulSet/db, born: new}
        - {name: db-2, owner: StatefulSet/db, born: survivor}
    scale:
      pods:
        - {name: db-0, owner: StatefulSet/db}
        - {name: db-1, owner: StatefulSet/db}
  partition:
    set-image:
      pods:
        - {name: db-0, owner: StatefulSet/db, image: db:1.0}
        - {name: db-1, owner: StatefulSet/db, image: db:1.0}
        - {name: db-2, owner: StatefulSet/db, image: db:2.0}
    delete:
      pods:
        - {name: db-0, owner: StatefulSet/db, image: db:1.0}
        - {name: db-1, owner: StatefulSet/db, image: db:1.0}
        - {name: db-2, owner: StatefulSet/db, image: db:2.0}
    patch:
      pods:
        - {name: db-0, owner: StatefulSet/db, image: db:2.0, born: new}
        - {name: db-1, owner: StatefulSet/db, image: db:2.0, born: new}
        - {name: db-2, owner: StatefulSet/db, image: db:2.0, born: survivor}
  unready-member:
    scale:
      pods:
        - {name: db-0, owner: StatefulSet/db}
        - {name: db-1, owner: StatefulSet/db}
    probe:
      pods:
        - {name: db-0, owner: StatefulSet/db}
        - {name: db-1, owner: StatefulSet/db}
        - {name: db-2, owner: StatefulSet/db}
        - {name: db-3, owner: StatefulSet/db}
  drain-and-daemons:
    first-drain:
      rejected: true
      pods:
        - {name: agent-*, owner: DaemonSet/agent, status: Running}
        - {name: web-*, owner: ReplicaSet/web, status: Running}
    second-drain:
      pods:
        - {name: agent-*, owner: DaemonSet/agent, status: Running}
        - {name: web-*, owner: ReplicaSet/web, status: Pending}
    delete:
      pods:
        - {name: agent-*, owner: DaemonSet/agent, status: Running}
        - {name: web-*, owner: ReplicaSet/web, status: Pending}
  first-daemonset:
    create:
      pods:
        - {name: agent-*, owner: DaemonSet/agent, node: node-1}
        - {name: agent-*, owner: DaemonSet/agent, node: node-2}
    add-label:
      pods:
        - {name: agent-*, owner: DaemonSet/agent, node: node-1}
        - {name: agent-*, owner: DaemonSet/agent, node: node-2}
        - {name: agent-*, owner: DaemonSet/agent, node: node-3}
    remove-label:
      pods:
        - {name: agent-*, owner: DaemonSet/agent, node: node-2}
        - {name: agent-*, owner: DaemonSet/agent, node: node-3}
  failing-job:
    after-2-minutes:
      pods:
        - {name: task-*, count: 3, owner: Job/task}
    delete:
      pods: []
  first-job:
    create:
      pods:
        - {name: task-*, count: 2, owner: Job/task, status: Running}
    first-exit:
      pods:
        - {name: task-*, owner: Job/task, status: Completed}
        - {name: task-*, count: 2, owner: Job/task, status: Running}
    second-exit:
      pods:
        - {name: task-*, count: 2, owner: Job/task, status: Completed}
        - {name: task-*, owner: Job/task, status: Running}
    third-exit:
      pods:
        - {name: task-*, count: 3, owner: Job/task, status: Completed}
  restart-policies:
    ash:
      rejected: true
      pods: []
    first-exit:
      pods:
        - {name: birch-*, owner: Job/birch, born: survivor}
    second-exit:
      pods:
        - {name: birch-*, owner: Job/birch, status: Completed}
  every-minute:
    create:
      pods: []
    after-90-seconds:
      pods:
        - {name: tick-*, owner: Job/tick-#1, status: Completed}
    after-2-more-minutes:
      pods:
        - {name: tick-*, owner: Job/tick-#2, status: Completed}
        - {name: tick-*, owner: Job/tick-#3, status: Completed}
  slow-runs:
    after-90-seconds:
      pods:
        - {name: ash-*, owner: Job/ash-#1}
        - {name: birch-*, owner: Job/birch-#1}
        - {name: cedar-*, owner: Job/cedar-#1}
    after-1-more-minute:
      pods:
        - {name: ash-*, owner: Job/ash-#1}
        - {name: ash-*, owner: Job/ash-#2}
        - {name: birch-*, owner: Job/birch-#1}
        - {name: cedar-*, owner: Job/cedar-#2}
  busy-and-idle:
    busy:
      pods:
        - {name: web-*, count: 4, owner: ReplicaSet/web-#1}
    after-2-minutes:
      pods:
        - {name: web-*, count: 4, owner: ReplicaSet/web-#1}
    after-4-more-minutes:
      pods:
        - {name: web-*, owner: ReplicaSet/web-#1}
  scaling-by-hand:
    after-six:
      pods:
        - {name: web-*, count: 4, owner: ReplicaSet/web-#1}
    after-zero:
      pods: []
