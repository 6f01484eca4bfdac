# A sample answer file: short kind names, and one wrong answer, which overlooks adoption.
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
