//! What each misconception expects, and what Kubernetes does instead.

use crate::cluster::Belief;
use crate::lang::Lang;

/// A misconception in plain text.
#[derive(Clone, Copy, Debug)]
pub struct BeliefText {
    /// The wrong belief, as a student who holds it would state it.
    pub belief: &'static str,
    /// The real rule.
    pub fact: &'static str,
}

pub fn belief_text(belief: Belief, lang: Lang) -> BeliefText {
    let (english, korean) = texts(belief);
    let [belief, fact] = lang.pick(english, korean);
    BeliefText { belief, fact }
}

#[rustfmt::skip]
fn texts(belief: Belief) -> ([&'static str; 2], [&'static str; 2]) {
    match belief {
        Belief::ReplicasIsOneShot => (
            ["`replicas` is an order to create that many pods, once.",
             "`replicas` is a state to keep. The controller keeps counting its pods, and creates or deletes the difference."],
            ["`replicas`는 파드를 그만큼 한 번만 만들라는 명령이다.",
             "`replicas`는 계속 유지해야 할 상태입니다. 컨트롤러는 파드 수를 늘 세어 보고, 차이만큼 만들거나 삭제합니다."],
        ),
        Belief::OwnsOnlyWhatItCreated => (
            ["A controller owns only what it created.",
             "A controller adopts whatever its selector matches and no other controller owns, and counts it towards `replicas`."],
            ["컨트롤러는 자기가 만든 것만 소유한다.",
             "컨트롤러는 셀렉터에 맞고 주인이 없는 것을 모두 입양하며, 그것도 `replicas`에 포함해 셉니다."],
        ),
        Belief::OwnershipIsPermanent => (
            ["Once a controller owns a pod, it always does.",
             "A pod whose labels no longer match the selector is released. It keeps running, and the controller replaces it."],
            ["한번 컨트롤러의 소유가 된 파드는 계속 그 컨트롤러의 것이다.",
             "레이블이 셀렉터에 더는 맞지 않으면 컨트롤러는 그 파드를 놓아줍니다. 파드는 계속 실행되고, 컨트롤러는 대신할 파드를 만듭니다."],
        ),
        Belief::ControllersStealPods => (
            ["A controller takes every pod that its selector matches, even another controller's.",
             "A pod has at most one controller. A pod that has one is left alone, whoever else selects it."],
            ["컨트롤러는 셀렉터에 맞으면 다른 컨트롤러의 파드도 가져온다.",
             "파드의 컨트롤러는 많아야 하나입니다. 이미 주인이 있는 파드는 셀렉터에 맞아도 건드리지 않습니다."],
        ),
        Belief::TemplateChangeUpdatesPods => (
            ["Changing the pod template changes the pods that are running.",
             "A template is used only to make new pods. A ReplicaSet leaves its pods as they are; a Deployment replaces them through a new ReplicaSet."],
            ["파드 템플릿을 바꾸면 실행 중인 파드도 바뀐다.",
             "템플릿은 새 파드를 만들 때만 쓰입니다. ReplicaSet은 기존 파드를 그대로 두고, Deployment는 새 ReplicaSet을 만들어 파드를 교체합니다."],
        ),
        Belief::DeletedPodComesBack => (
            ["A controller brings a deleted pod back as itself.",
             "A deleted pod is gone for good. The controller makes a new one from its template."],
            ["삭제된 파드는 컨트롤러가 그대로 되살린다.",
             "삭제된 파드는 돌아오지 않습니다. 컨트롤러는 템플릿으로 새 파드를 만듭니다."],
        ),
        Belief::StatefulSetPodGetsNewName => (
            ["A StatefulSet replaces a pod with one of a new name.",
             "A StatefulSet's pod is named after its ordinal. Its replacement is a new pod with the same name and the same claims."],
            ["StatefulSet이 교체한 파드는 새 이름을 받는다.",
             "StatefulSet의 파드 이름은 순번으로 정해집니다. 교체된 파드는 새 파드이지만 이름과 클레임은 그대로입니다."],
        ),
        Belief::BarePodComesBack => (
            ["Kubernetes brings back any deleted pod, even one without a controller.",
             "Only a controller replaces a pod. `restartPolicy` restarts the containers of a pod that still exists."],
            ["컨트롤러가 없는 파드도 삭제하면 쿠버네티스가 되살린다.",
             "파드를 다시 만드는 것은 컨트롤러뿐입니다. `restartPolicy`는 아직 있는 파드의 컨테이너를 재시작할 뿐입니다."],
        ),
        Belief::UnreadyPodIsReplaced => (
            ["A controller replaces a pod that is not ready.",
             "A pod that is not ready still counts towards `replicas`. It only stops getting traffic from Services."],
            ["준비되지 않은 파드는 컨트롤러가 교체한다.",
             "준비되지 않은 파드도 `replicas`에 포함됩니다. Service의 트래픽만 받지 못할 뿐입니다."],
        ),
        Belief::ScaleDownTakesNewest => (
            ["A scale-down always deletes the newest pods.",
             "Pods that are unscheduled, pending or not ready go first, then those with a lower deletion cost or on a crowded node. Age comes after these."],
            ["스케일 다운은 언제나 가장 새로운 파드부터 삭제한다.",
             "노드에 배정되지 않았거나 Pending이거나 준비되지 않은 파드가 먼저이고, 그다음은 삭제 비용이 낮거나 붐비는 노드에 있는 파드입니다. 나이는 그 뒤에 따집니다."],
        ),
        Belief::NotInNeedsTheKey => (
            ["`NotIn` and `!=` match only objects that have the label.",
             "`NotIn` and `!=` also match an object that lacks the label. To require it, add `Exists`."],
            ["`NotIn`과 `!=`는 그 레이블이 있는 대상에만 맞는다.",
             "`NotIn`과 `!=`는 그 레이블이 아예 없는 대상에도 맞습니다. 레이블이 꼭 있어야 한다면 `Exists`를 함께 씁니다."],
        ),
        Belief::LabelsMustEqualSelector => (
            ["A pod's labels must be exactly those of the selector.",
             "A selector looks only at the labels that it names. Other labels make no difference."],
            ["파드의 레이블은 셀렉터와 정확히 같아야 한다.",
             "셀렉터는 자기가 적은 레이블만 봅니다. 다른 레이블이 더 있어도 상관없습니다."],
        ),
        Belief::OneLabelIsEnough => (
            ["A selector matches if any one of its conditions holds.",
             "A selector matches only if all of its conditions hold."],
            ["셀렉터의 조건 중 하나만 맞아도 선택된다.",
             "셀렉터의 조건을 모두 만족해야 선택됩니다."],
        ),
        Belief::DeletingControllerLeavesPods => (
            ["Deleting a controller leaves its pods running.",
             "The garbage collector deletes whatever a deleted object owned, unless `--cascade=orphan` is given."],
            ["컨트롤러를 삭제해도 파드는 남는다.",
             "`--cascade=orphan`을 주지 않으면, 삭제된 오브젝트가 소유하던 것은 가비지 컬렉터가 모두 삭제합니다."],
        ),
        Belief::OrphaningDeletesPods => (
            ["Pods go with their controller, even with `--cascade=orphan`.",
             "`--cascade=orphan` deletes only the object itself. What it owned stays, without an owner."],
            ["`--cascade=orphan`을 주어도 파드는 컨트롤러와 함께 삭제된다.",
             "`--cascade=orphan`은 그 오브젝트만 삭제합니다. 소유하던 것은 주인 없이 남습니다."],
        ),
        Belief::DeploymentOwnsPods => (
            ["A Deployment owns its pods directly.",
             "A Deployment owns ReplicaSets, one per template, and each ReplicaSet owns its pods."],
            ["Deployment가 파드를 직접 소유한다.",
             "Deployment는 템플릿마다 하나씩 ReplicaSet을 소유하고, 파드는 각 ReplicaSet이 소유합니다."],
        ),
        Belief::CordonEvicts => (
            ["Cordoning a node moves its pods elsewhere.",
             "A cordon only keeps new pods away. The pods that are there keep running; `kubectl drain` evicts them."],
            ["노드를 cordon하면 그 노드의 파드가 다른 노드로 옮겨진다.",
             "cordon은 새 파드가 배치되는 것만 막습니다. 이미 있는 파드는 계속 실행되며, 축출하려면 `kubectl drain`을 씁니다."],
        ),
        Belief::NoScheduleEvicts => (
            ["A NoSchedule taint drives out the pods that do not tolerate it.",
             "NoSchedule counts only when a pod is scheduled. Only a NoExecute taint evicts pods that are already on the node."],
            ["NoSchedule 테인트를 걸면 톨러레이션이 없는 파드는 노드에서 쫓겨난다.",
             "NoSchedule은 파드를 스케줄링할 때만 적용됩니다. 이미 노드에 있는 파드를 축출하는 것은 NoExecute 테인트뿐입니다."],
        ),
        Belief::RolloutIsAllAtOnce => (
            ["A rolling update replaces all pods at once, whether or not the new ones work.",
             "A rolling update moves only as far as `maxSurge` and `maxUnavailable` allow, and goes on as new pods become available."],
            ["롤링 업데이트는 새 파드가 정상이든 아니든 모든 파드를 한꺼번에 교체한다.",
             "롤링 업데이트는 `maxSurge`와 `maxUnavailable`이 허용하는 만큼만 진행하고, 새 파드가 사용 가능해져야 다음으로 넘어갑니다."],
        ),
        Belief::OldReplicaSetIsDeleted => (
            ["A finished rollout deletes the old ReplicaSet.",
             "The old ReplicaSet is scaled to 0 and kept for `rollout undo`, up to `revisionHistoryLimit`."],
            ["롤아웃이 끝나면 이전 ReplicaSet은 삭제된다.",
             "이전 ReplicaSet은 0개로 줄어들 뿐, `rollout undo`를 위해 `revisionHistoryLimit`개까지 남습니다."],
        ),
        Belief::FailedRolloutRollsBack => (
            ["A rollout that fails is rolled back automatically.",
             "Past its progress deadline a Deployment only reports the failure. The pods stay as they are until someone acts."],
            ["실패한 롤아웃은 자동으로 롤백된다.",
             "진행 기한이 지나도 Deployment는 실패를 알릴 뿐입니다. 누군가 조치할 때까지 파드는 그대로입니다."],
        ),
        Belief::FinishedJobPodIsReplaced => (
            ["A Job replaces a pod that has completed, or that is deleted afterwards.",
             "A Job counts each success once and for good. With enough of them it creates no more pods, even if the finished ones are deleted."],
            ["Job은 완료된 파드나 완료 후 삭제된 파드를 새로 만든다.",
             "Job은 성공한 횟수를 한 번 세면 계속 기억합니다. 필요한 만큼 성공하면, 끝난 파드를 삭제해도 더는 파드를 만들지 않습니다."],
        ),
        Belief::DeadNodeIsEmptiedAtOnce => (
            ["The pods of a dead node are replaced at once.",
             "A silent node is noticed within a minute, and its pods tolerate that for five minutes more. Only then are they deleted and replaced, and they stay Terminating."],
            ["노드가 죽으면 그 노드의 파드는 곧바로 교체된다.",
             "응답 없는 노드는 1분 안에 감지되고, 파드는 그 뒤로 5분을 더 버팁니다. 그제야 삭제되고 교체되며, 이전 파드는 Terminating으로 남습니다."],
        ),
    }
}
