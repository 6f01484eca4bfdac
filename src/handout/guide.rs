//! The rules that hold for every exercise. The same for all, so they hint at no answer.

use crate::lang::Lang;

/// A heading and its sentences, in which backticks mark code.
type Section = (&'static str, Vec<&'static str>);

pub fn heading(lang: Lang) -> &'static str {
    lang.pick("Before you start", "시작하기 전에")
}

pub fn setting_heading(lang: Lang) -> &'static str {
    lang.pick("The cluster at the start", "처음 상태")
}

pub fn seen_above(lang: Lang) -> &'static str {
    lang.pick("as shown above", "위에 나온 파일과 같습니다")
}

pub fn sections(lang: Lang) -> [Section; 4] {
    let section = |(english, korean), sentences: &[(&'static str, &'static str)]| {
        let sentences = sentences.iter().map(|&(english, korean)| lang.pick(english, korean));
        (lang.pick(english, korean), sentences.collect())
    };
    [
        section(("Your task", "할 일"), TASK),
        section(("Generated names", "자동으로 생성되는 이름"), NAMES),
        section(("Time", "시간"), TIME),
        section(("The cluster", "클러스터"), CLUSTER),
    ]
}

const TASK: &[(&str, &str)] = &[
    (
        "Each exercise starts on a fresh Kubernetes 1.34 cluster, and its steps happen in order. At each question, predict the cluster once it has settled after that step.",
        "각 실습은 새 쿠버네티스 1.34 클러스터에서 시작하고, 단계는 순서대로 진행됩니다. 문항마다 그 단계가 끝나고 클러스터가 안정되었을 때의 상태를 예측하세요.",
    ),
    (
        "List everything that exists, not only what changed. Rows may come in any order, and alike pods may share a row with a count.",
        "바뀐 것만이 아니라 존재하는 것을 모두 적으세요. 행의 순서는 상관없고, 서로 같은 파드는 개수를 적어 한 행으로 묶어도 됩니다.",
    ),
    (
        "Where Kubernetes can end up in several ways, any possible outcome is accepted. Give just one.",
        "쿠버네티스에서 여러 결과가 나올 수 있다면 가능한 결과는 어느 것이든 정답으로 인정합니다. 그중 하나만 적으세요.",
    ),
    (
        "Each question is marked against what really happens, not against your earlier answers.",
        "각 문항은 앞 문항에 쓴 답이 아니라 실제로 일어나는 결과를 기준으로 채점합니다.",
    ),
];

const NAMES: &[(&str, &str)] = &[
    (
        "Write `*` for the generated end of a pod's name: a pod `sample-x7k2p` is `sample-*`, and `sample-0-x7k2p` is `sample-0-*`. A name that was not generated, such as `sample` or `sample-0`, is written in full.",
        "파드 이름 끝의 자동 생성된 부분은 `*`로 적습니다. 예를 들어 `sample-x7k2p`는 `sample-*`, `sample-0-x7k2p`는 `sample-0-*`입니다. `sample`, `sample-0`처럼 임의의 문자열이 붙지 않은 이름은 그대로 적습니다.",
    ),
    (
        "Elsewhere a random, hashed or timestamp part is written `#1`, `#2` and so on, in order of creation: `sample-#2` is the second object of its kind to be named after `sample`. A name that comes back keeps its number.",
        "그 밖의 임의 문자열, 해시, 타임스탬프는 만들어진 순서대로 `#1`, `#2`와 같이 적습니다. `sample-#2`는 같은 종류 가운데 `sample`의 이름을 따서 두 번째로 만들어진 오브젝트입니다. 같은 이름이 다시 쓰이면 번호도 그대로입니다.",
    ),
    (
        "Give a controller with a generated name its number, as in `KIND/sample-#2`. `KIND/sample-*` will do only while there has been just one.",
        "이름이 자동 생성된 컨트롤러는 `KIND/sample-#2`처럼 번호까지 적습니다. `KIND/sample-*`는 그런 컨트롤러가 지금까지 하나뿐이었을 때만 인정합니다.",
    ),
    (
        "In a step, `sample-#any` is any one pod of that prefix that is not being deleted.",
        "단계에 나오는 `sample-#any`는 그 접두사로 시작하고 삭제 중이 아닌 파드 가운데 아무거나 하나를 뜻합니다.",
    ),
];

const TIME: &[(&str, &str)] = &[
    (
        "The cluster settles after every step. Settled means that no controller has anything left to do unless time passes.",
        "클러스터는 단계가 끝날 때마다 안정됩니다. 안정되었다는 것은 시간이 흐르지 않는 한 어떤 컨트롤러도 더 할 일이 없다는 뜻입니다.",
    ),
    (
        "A pod that is deleted on a working node is gone by then, unless a finalizer holds it.",
        "정상인 노드에서 삭제된 파드는 파이널라이저가 붙잡고 있지 않는 한 그때까지 사라집니다.",
    ),
    (
        "Timers run only in a `wait` step, or while a command such as `kubectl rollout status` waits. For the ages of objects alone, 1 to 5 seconds pass between two steps.",
        "타이머는 `wait` 단계에서, 또는 `kubectl rollout status` 같은 명령이 기다리는 동안에만 흐릅니다. 오브젝트의 나이를 따질 때만은 단계 사이에 1~5초가 지난 것으로 봅니다.",
    ),
    (
        "The clock starts on Monday, 5 January 2026, at 00:00 UTC. A schedule without a time zone is in UTC.",
        "시계는 2026년 1월 5일 월요일 00:00(UTC)에 시작합니다. 시간대를 적지 않은 스케줄은 UTC 기준입니다.",
    ),
];

const CLUSTER: &[(&str, &str)] = &[
    (
        "Besides its listed labels, every node has `kubernetes.io/hostname` with its name, and `kubernetes.io/os=linux`. Room that is not listed is unlimited.",
        "모든 노드에는 표에 적힌 레이블 외에 `kubernetes.io/hostname`(값은 노드 이름)과 `kubernetes.io/os=linux`가 있습니다. 할당 가능량이 적혀 있지 않은 자원에는 제한이 없습니다.",
    ),
    (
        "Every image runs and turns ready, unless the exercise says otherwise of it. A pod behaves as the first of its images that is listed there.",
        "실습에 따로 적혀 있지 않은 이미지는 모두 정상적으로 실행되어 준비(Ready) 상태가 됩니다. 따로 적힌 이미지를 쓰는 파드는 그중 첫 번째 이미지의 동작을 따릅니다.",
    ),
    (
        "Probes, init containers and hooks succeed, unless a step says otherwise.",
        "단계에 따로 적혀 있지 않으면 프로브, 초기화 컨테이너, 훅은 모두 성공합니다.",
    ),
];
