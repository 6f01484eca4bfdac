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
