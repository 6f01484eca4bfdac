# A sample answer file: short kind names, one overlooked adoption, and `maxSurge` rounded down.
student: sample-b
answers:
  change-the-count:
    apply:
      pods:
        - {name: web-*, count: 4, owner: rs/web}
    scale:
      pods: []
    apply-again:
      pods:
        - {name: web-*, count: 4, owner: rs/web}
  down-by-one:
    create:
      pods:
        - {name: first, owner: rs/web}
        - {name: second, owner: rs/web}
        - {name: web-*, owner: rs/web}
    down:
      pods:
        - {name: first, owner: rs/web}
        - {name: second, owner: rs/web}
  new-template:
    set-image:
      pods:
        - {name: web-*, count: 2, owner: rs/web, image: nginx:1.27}
    delete-one:
      pods:
        - {name: web-*, owner: rs/web, image: nginx:1.27}
        - {name: web-*, owner: rs/web, image: nginx:1.28}
  old-and-young:
    up:
      pods:
        - {name: ash, owner: rs/web}
        - {name: web-*, count: 2, owner: rs/web}
    down:
      pods:
        - {name: web-*, count: 2, owner: rs/web}
  one-more-pod:
    run-first:
      pods:
        - {name: frontend-*, count: 3, owner: rs/frontend}
    run-second:
      pods:
        - {name: frontend-*, count: 3, owner: rs/frontend}
        - {name: second, owner: none}
  pod-in-trouble:
    exit:
      pods:
        - {name: ash, owner: rs/web}
    probe:
      pods:
        - {name: ash, owner: rs/web}
    evict:
      pods:
        - {name: ash, owner: rs/web}
        - {name: web-*, owner: rs/web}
  three-replicas:
    create:
      pods:
        - {name: web-*, count: 3, owner: rs/web}
    delete-one:
      pods:
        - {name: web-*, count: 3, owner: rs/web}
    delete-all:
      pods:
        - {name: web-*, count: 3, owner: rs/web}
    apply-again:
      pods:
        - {name: web-*, count: 3, owner: rs/web}
  up-and-down:
    up:
      pods:
        - {name: ash, owner: rs/web}
        - {name: birch, owner: rs/web}
        - {name: web-*, count: 2, owner: rs/web}
    down:
      pods:
        - {name: ash, owner: rs/web}
        - {name: birch, owner: rs/web}
  add-and-remove-labels:
    add:
      pods:
        - {name: web-*, count: 3, owner: rs/web}
    remove:
      pods:
        - {name: web-*, owner: none}
        - {name: web-*, count: 3, owner: rs/web}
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
        - {name: ash, owner: rs/red}
        - {name: birch, owner: none}
        - {name: cedar, owner: none}
        - {name: elm, owner: none}
        - {name: red-*, owner: rs/red}
    not-in:
      pods:
        - {name: ash, owner: rs/red}
        - {name: birch, owner: none}
        - {name: cedar, owner: rs/green}
        - {name: elm, owner: none}
        - {name: green-*, owner: rs/green}
        - {name: red-*, owner: rs/red}
    exists:
      pods:
        - {name: ash, owner: rs/red}
        - {name: birch, owner: rs/blue}
        - {name: blue-*, owner: rs/blue}
        - {name: cedar, owner: rs/green}
        - {name: elm, owner: none}
        - {name: green-*, owner: rs/green}
        - {name: red-*, owner: rs/red}
    does-not-exist:
      pods:
        - {name: ash, owner: rs/red}
        - {name: birch, owner: rs/blue}
        - {name: blue-*, owner: rs/blue}
        - {name: cedar, owner: rs/green}
        - {name: elm, owner: rs/gold}
        - {name: gold-*, owner: rs/gold}
        - {name: green-*, owner: rs/green}
        - {name: red-*, owner: rs/red}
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
        - {name: ash-*, owner: rc/ash}
    birch:
      pods:
        - {name: ash-*, owner: rc/ash}
        - {name: birch-*, count: 2, owner: rc/birch}
    cedar:
      rejected: true
      pods:
        - {name: ash-*, owner: rc/ash}
        - {name: birch-*, count: 2, owner: rc/birch}
    elm:
      rejected: true
      pods:
        - {name: ash-*, owner: rc/ash}
        - {name: birch-*, count: 2, owner: rc/birch}
    fir:
      rejected: true
      pods:
        - {name: ash-*, owner: rc/ash}
        - {name: birch-*, count: 2, owner: rc/birch}
  stray-pod:
    create:
      pods:
        - {name: stray, owner: none}
        - {name: web-*, count: 3, owner: rs/web}
    edit-label:
      pods:
        - {name: stray, owner: none}
        - {name: web-*, count: 3, owner: rs/web}
    scale:
      pods:
        - {name: stray, owner: none}
    label:
      pods: []
  two-replicasets:
    create:
      pods:
        - {name: blue-*, count: 2, owner: rs/blue}
        - {name: green-*, count: 3, owner: rs/green}
    delete:
      pods:
        - {name: green-*, count: 3, owner: rs/green}
  cascade-flag:
    first-delete:
      pods:
        - {name: web-*, count: 3, owner: none}
    delete-pod:
      pods:
        - {name: web-*, count: 2, owner: none}
    create:
      pods:
        - {name: web-*, count: 3, owner: rc/web}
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
        - {name: ash, owner: rs/web, status: Terminating}
        - {name: web-*, count: 2, owner: rs/web, status: Running}
    patch:
      pods:
        - {name: web-*, count: 2, owner: rs/web, status: Running}
  before-deployments:
    update:
      pods:
        - {name: web-#1-*, count: 2, owner: rc/web}
    undo:
      rejected: true
      pods:
        - {name: web-#1-*, count: 2, owner: rc/web}
  first-deployment:
    create:
      pods:
        - {name: web-#1-*, count: 2, owner: rs/web-#1}
    delete-below:
      pods:
        - {name: web-#1-*, count: 2, owner: rs/web-#1}
    delete:
      pods: []
  image-typo:
    set-image:
      pods:
        - {name: web-#1-*, count: 3, owner: rs/web-#1}
        - {name: web-#2-*, count: 2, owner: rs/web-#2}
    undo:
      pods:
        - {name: web-#1-*, count: 4, owner: rs/web-#1}
  new-image:
    set-image:
      pods:
        - {name: web-#2-*, count: 3, owner: rs/web-#2}
    scale:
      pods:
        - {name: web-#2-*, count: 2, owner: rs/web-#2}
    undo:
      pods:
        - {name: web-#1-*, count: 2, owner: rs/web-#1}
  pause-and-resume:
    set-image:
      pods:
        - {name: web-#1-*, count: 2, owner: rs/web-#1}
    scale:
      pods:
        - {name: web-#1-*, count: 3, owner: rs/web-#1}
    resume:
      pods:
        - {name: web-#2-*, count: 3, owner: rs/web-#2}
  progress-deadline:
    after-1-minute:
      pods:
        - {name: web-*, count: 2, owner: rs/web-#1}
        - {name: web-*, owner: rs/web-#2}
    set-image:
      pods:
        - {name: web-*, count: 2, owner: rs/web-#3}
      workloads:
        - {name: deploy/web, owner: none, desired: 2}
        - {name: rs/web-#1, owner: deploy/web, desired: 0}
        - {name: rs/web-#2, owner: deploy/web, desired: 0}
        - {name: rs/web-#3, owner: deploy/web, desired: 2}
  recreate:
    set-image:
      pods:
        - {name: web-*, count: 3, owner: rs/web-#2, ready: false}
    undo:
      pods:
        - {name: web-*, count: 3, owner: rs/web-#1, born: new}
  surge-and-unavailable:
    defaults:
      path: {most-pods: 12, fewest-available: 8}
    one-and-zero:
      path: {most-pods: 11, fewest-available: 10}
  three-changes:
    label:
      pods:
        - {name: web-*, count: 2, owner: rs/web-#1, born: survivor}
    set-env:
      pods:
        - {name: web-*, count: 2, owner: rs/web-#2, born: new}
    restart:
      pods:
        - {name: web-*, count: 2, owner: rs/web-#3, born: new}
  anti-affinity:
    create:
      pods:
        - {name: web-*, owner: rs/web, node: node-1}
        - {name: web-*, owner: rs/web, node: node-2}
    up:
      pods:
        - {name: web-*, owner: rs/web, node: node-1}
        - {name: web-*, owner: rs/web, node: node-2}
        - {name: web-*, owner: rs/web, node: none}
    down:
      pods:
        - {name: web-*, owner: rs/web, node: node-1}
        - {name: web-*, owner: rs/web, node: node-2}
  cordon-and-taint:
    cordon:
      pods:
        - {name: alone, owner: none, status: Running}
        - {name: web-*, count: 2, owner: rs/web, status: Running}
    taint:
      pods:
        - {name: web-*, count: 2, owner: rs/web, status: Pending}
    remove-taint:
      pods:
        - {name: web-*, count: 2, owner: rs/web, status: Pending}
    uncordon:
      pods:
        - {name: web-*, count: 2, owner: rs/web, status: Running}
  cpu-requests:
    create:
      pods:
        - {name: ash, owner: none, status: Running}
        - {name: web-*, count: 2, owner: rs/web, status: Running}
        - {name: web-*, count: 2, owner: rs/web, status: Pending}
    delete:
      pods:
        - {name: web-*, count: 4, owner: rs/web, status: Running}
  drain-with-a-budget:
    first-drain:
      rejected: true
      pods:
        - {name: web-*, count: 2, owner: rs/web, node: node-1}
    second-drain:
      pods:
        - {name: web-*, count: 2, owner: rs/web, node: node-2}
    uncordon:
      pods:
        - {name: web-*, count: 2, owner: rs/web, node: node-2}
  node-versions:
    create:
      pods:
        - {name: web-*, count: 2, owner: rs/web, node: node-2}
    label:
      pods:
        - {name: web-*, count: 2, owner: rs/web, node: node-2}
    scale:
      pods:
        - {name: web-*, owner: rs/web, count: 2, node: node-2}
        - {name: web-*, owner: rs/web, node: none}
  silent-node:
    after-90-seconds:
      pods:
        - {name: alone, owner: none}
        - {name: web-*, count: 2, owner: rs/web}
    after-5-more-minutes:
      pods:
        - {name: alone, owner: none}
        - {name: web-*, count: 4, owner: rs/web}
    node-returns:
      pods:
        - {name: web-*, count: 2, owner: rs/web}
  tolerations:
    taint:
      pods:
        - {name: web-*, owner: rs/web, status: Running}
    scale:
      pods:
        - {name: web-*, owner: rs/web, status: Running}
        - {name: web-*, owner: rs/web, status: Pending}
    create:
      pods:
        - {name: trainer-*, owner: rs/trainer, status: Running}
        - {name: web-*, owner: rs/web, status: Running}
        - {name: web-*, owner: rs/web, status: Pending}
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
        - {name: web-*, count: 2, owner: rs/web}
  relabel-a-pod:
    remove-serving:
      pods:
        - {name: ash, owner: rs/web}
        - {name: web-*, owner: rs/web}
      endpoints:
        web: [{name: web-*}]
    change-app:
      pods:
        - {name: ash, owner: none}
        - {name: web-*, count: 2, owner: rs/web}
      endpoints:
        web: [{name: web-*, count: 2}]
  pod-quota:
    create:
      pods:
        - {name: ash, owner: none}
        - {name: web-*, count: 2, owner: rs/web}
    run:
      rejected: true
      pods:
        - {name: ash, owner: none}
        - {name: web-*, count: 2, owner: rs/web}
    delete:
      pods:
        - {name: web-*, count: 3, owner: rs/web}
  settings:
    create:
      pods:
        - {name: web-*, count: 2, owner: rs/web-#1, ready: false}
    create-configmap:
      pods:
        - {name: web-*, count: 2, owner: rs/web-#1, ready: true, born: survivor}
    patch-configmap:
      pods:
        - {name: web-*, count: 2, owner: rs/web-#1, ready: true, born: survivor}
  first-statefulset:
    create:
      pods:
        - {name: db-0, owner: sts/db}
        - {name: db-1, owner: sts/db}
        - {name: db-2, owner: sts/db}
    delete:
      pods:
        - {name: db-0, owner: sts/db, born: survivor}
        - {name: db-1, owner: sts/db, born: new}
        - {name: db-2, owner: sts/db, born: survivor}
    scale:
      pods:
        - {name: db-0, owner: sts/db}
        - {name: db-1, owner: sts/db}
  partition:
    set-image:
      pods:
        - {name: db-0, owner: sts/db, image: db:1.0}
        - {name: db-1, owner: sts/db, image: db:1.0}
        - {name: db-2, owner: sts/db, image: db:2.0}
    delete:
      pods:
        - {name: db-0, owner: sts/db, image: db:1.0}
        - {name: db-1, owner: sts/db, image: db:1.0}
        - {name: db-2, owner: sts/db, image: db:2.0}
    patch:
      pods:
        - {name: db-0, owner: sts/db, image: db:2.0, born: new}
        - {name: db-1, owner: sts/db, image: db:2.0, born: new}
        - {name: db-2, owner: sts/db, image: db:2.0, born: survivor}
  unready-member:
    scale:
      pods:
        - {name: db-0, owner: sts/db}
        - {name: db-1, owner: sts/db}
    probe:
      pods:
        - {name: db-0, owner: sts/db}
        - {name: db-1, owner: sts/db}
        - {name: db-2, owner: sts/db}
        - {name: db-3, owner: sts/db}
  drain-and-daemons:
    first-drain:
      rejected: true
      pods:
        - {name: agent-*, owner: ds/agent, status: Running}
        - {name: web-*, owner: rs/web, status: Running}
    second-drain:
      pods:
        - {name: agent-*, owner: ds/agent, status: Running}
        - {name: web-*, owner: rs/web, status: Pending}
    delete:
      pods:
        - {name: agent-*, owner: ds/agent, status: Running}
        - {name: web-*, owner: rs/web, status: Pending}
  first-daemonset:
    create:
      pods:
        - {name: agent-*, owner: ds/agent, node: node-1}
        - {name: agent-*, owner: ds/agent, node: node-2}
    add-label:
      pods:
        - {name: agent-*, owner: ds/agent, node: node-1}
        - {name: agent-*, owner: ds/agent, node: node-2}
        - {name: agent-*, owner: ds/agent, node: node-3}
    remove-label:
      pods:
        - {name: agent-*, owner: ds/agent, node: node-2}
        - {name: agent-*, owner: ds/agent, node: node-3}
  failing-job:
    after-2-minutes:
      pods:
        - {name: task-*, count: 3, owner: job/task}
    delete:
      pods: []
  first-job:
    create:
      pods:
        - {name: task-*, count: 2, owner: job/task, status: Running}
    first-exit:
      pods:
        - {name: task-*, owner: job/task, status: Completed}
        - {name: task-*, count: 2, owner: job/task, status: Running}
    second-exit:
      pods:
        - {name: task-*, count: 2, owner: job/task, status: Completed}
        - {name: task-*, owner: job/task, status: Running}
    third-exit:
      pods:
        - {name: task-*, count: 3, owner: job/task, status: Completed}
  restart-policies:
    ash:
      rejected: true
      pods: []
    first-exit:
      pods:
        - {name: birch-*, owner: job/birch, born: survivor}
    second-exit:
      pods:
        - {name: birch-*, owner: job/birch, status: Completed}
  every-minute:
    create:
      pods: []
    after-90-seconds:
      pods:
        - {name: tick-*, owner: job/tick-#1, status: Completed}
    after-2-more-minutes:
      pods:
        - {name: tick-*, owner: job/tick-#2, status: Completed}
        - {name: tick-*, owner: job/tick-#3, status: Completed}
  slow-runs:
    after-90-seconds:
      pods:
        - {name: ash-*, owner: job/ash-#1}
        - {name: birch-*, owner: job/birch-#1}
        - {name: cedar-*, owner: job/cedar-#1}
    after-1-more-minute:
      pods:
        - {name: ash-*, owner: job/ash-#1}
        - {name: ash-*, owner: job/ash-#2}
        - {name: birch-*, owner: job/birch-#1}
        - {name: cedar-*, owner: job/cedar-#2}
  busy-and-idle:
    busy:
      pods:
        - {name: web-*, count: 4, owner: rs/web-#1}
    after-2-minutes:
      pods:
        - {name: web-*, count: 4, owner: rs/web-#1}
    after-4-more-minutes:
      pods:
        - {name: web-*, owner: rs/web-#1}
  scaling-by-hand:
    after-six:
      pods:
        - {name: web-*, count: 4, owner: rs/web-#1}
    after-zero:
      pods: []
