//! The fields of an answer: what each means, and the control that it is given in. Every choice on
//! offer is the same for all exercises, or comes from what the student is shown.

use crate::grade::Cell;
use crate::lang::Lang;
use crate::scenario::Scenario;

/// A column of a table: one that tells which rows exist, or a cell that is asked of each.
#[derive(Clone, Copy)]
pub enum Field {
    Pod,
    Controller,
    Service,
    Endpoint,
    Rollout,
    Count,
    Cell(Cell),
}

/// A key of an answer file, and how it is explained.
#[derive(Clone, Copy)]
pub struct Term {
    pub key: &'static str,
    /// What stands for its value in a sample row.
    pub sample: &'static str,
    pub label: &'static str,
    /// Backticks mark code.
    pub meaning: &'static str,
}

pub enum Input {
    /// `pattern` is a JavaScript regular expression for what is well formed.
    Text {
        pattern: &'static str,
        hint: &'static str,
        /// Words with spaces between.
        offered: &'static str,
    },
    Count,
    /// Each value, and its label.
    Choice(Vec<(String, String)>),
}

const NAME: &str = r"\s*([^\s\/*]+\/)?[^\s\/*]+\*?\s*";
const LABELS: &str = r"\s*(none|[^\s=,]+=[^\s=,]*(\s*,\s*[^\s=,]+=[^\s=,]*)*)\s*";
const COUNT_OR_NONE: &str = r"\s*(none|\d{1,9})\s*";
const WORDS: &str = r"\s*\S.*";

const OWNERS: &str =
    "none CronJob/ DaemonSet/ Deployment/ Job/ ReplicaSet/ ReplicationController/ StatefulSet/";
const STATUSES: &str = "Completed ContainerCreating CrashLoopBackOff CreateContainerConfigError \
                        Error Evicted ImagePullBackOff NodeAffinity Pending Running SchedulingGated Terminating";

type Both = (&'static str, &'static str);

fn term(lang: Lang, (key, sample): Both, label: Both, meaning: Both) -> Term {
    Term {
        key,
        sample,
        label: lang.pick(label.0, label.1),
        meaning: lang.pick(meaning.0, meaning.1),
    }
}

pub fn is_it_refused(lang: Lang) -> &'static str {
    lang.pick("Is the command refused?", "이 명령은 거부되나요?")
}

pub fn rejected(lang: Lang) -> Term {
    let meaning = (
        "Whether the command fails or times out. What it did before failing stays done.",
        "명령이 실패하거나 시간 초과로 끝나는지 여부입니다. 실패하기 전에 한 일은 그대로 남습니다.",
    );
    term(lang, ("rejected", "BOOLEAN"), ("Refused", "거부 여부"), meaning)
}

impl Field {
    #[rustfmt::skip]
    pub fn term(self, lang: Lang) -> Term {
        match self {
            Field::Pod => term(lang, ("name", "NAME"), ("Pod", "파드"), (
                "A pod's name. List every pod in every namespace, finished and terminating ones too.",
                "파드의 이름입니다. 실행이 끝났거나 삭제 중인 파드를 포함해 모든 네임스페이스의 파드를 적습니다.",
            )),
            Field::Controller => term(lang, ("name", "KIND/NAME"), ("Controller", "컨트롤러"), (
                "A controller, as `KIND/NAME`. List every one, whether or not it has pods.",
                "컨트롤러를 `KIND/NAME` 형식으로 적습니다. 파드가 있든 없든 모두 적습니다.",
            )),
            Field::Count => term(lang, ("count", "NUMBER"), ("Count", "개수"), (
                "How many pods the row stands for.",
                "그 행에 해당하는 파드의 수입니다.",
            )),
            Field::Cell(Cell::Owner) => term(lang, ("owner", "KIND/NAME"), ("Owner", "소유자"), (
                "The controller that owns it directly (`Controlled By` in `kubectl describe`), as `KIND/NAME`, or `none`.",
                "직접 소유한 컨트롤러(`kubectl describe`의 `Controlled By`)를 `KIND/NAME` 형식으로 적습니다. 없으면 `none`입니다.",
            )),
            Field::Cell(Cell::Labels) => term(lang, ("labels", "\"KEY=VALUE,KEY=VALUE\""), ("Labels", "레이블"), (
                "All its labels, as `key=value,key=value`, or `none`. Leave out those that Kubernetes generates, such as a hash.",
                "모든 레이블을 `key=value,key=value` 형식으로 적습니다. 없으면 `none`입니다. 해시처럼 쿠버네티스가 자동으로 붙이는 레이블은 적지 않습니다.",
            )),
            Field::Cell(Cell::Images) => term(lang, ("images", "[IMAGE]"), ("Images", "이미지"), (
                "The image of each of its containers, with commas between.",
                "각 컨테이너의 이미지를 쉼표로 구분해 적습니다.",
            )),
            Field::Cell(Cell::Status) => term(lang, ("status", "STATUS"), ("Status", "상태"), (
                "The STATUS column of `kubectl get pods`; `Terminating` for every pod that is being deleted.",
                "`kubectl get pods`의 STATUS 열입니다. 삭제 중인 파드는 모두 `Terminating`으로 적습니다.",
            )),
            Field::Cell(Cell::Ready) => term(lang, ("ready", "BOOLEAN"), ("Ready", "준비 여부"), (
                "Whether the pod is ready: `true` or `false`.",
                "파드가 준비(Ready) 상태이면 `true`, 아니면 `false`입니다.",
            )),
            Field::Cell(Cell::Node) => term(lang, ("node", "NODE"), ("Node", "노드"), (
                "The node that the pod is assigned to, or `none`.",
                "파드가 배정된 노드입니다. 없으면 `none`입니다.",
            )),
            Field::Cell(Cell::Born) => term(lang, ("born", "SURVIVOR-OR-NEW"), ("Survivor or new", "기존/새 파드"), (
                "`survivor` if this very pod existed before the step, `new` if it was created during it.",
                "이 단계 전부터 있던 바로 그 파드이면 `survivor`(기존 파드), 이 단계에서 만들어졌으면 `new`(새 파드)입니다.",
            )),
            Field::Cell(Cell::Desired) => term(lang, ("desired", "NUMBER"), ("Replicas", "레플리카 수"), (
                "The controller's `spec.replicas`, or `none` for a kind that has no such field.",
                "컨트롤러의 `spec.replicas` 값입니다. 이 필드가 없는 종류는 `none`입니다.",
            )),
            Field::Service => term(lang, ("service", "SERVICE"), ("Service", "서비스"), (
                "A Service's name. One without endpoints needs no row.",
                "서비스의 이름입니다. 엔드포인트가 없는 서비스는 적지 않아도 됩니다.",
            )),
            Field::Endpoint => term(lang, ("name", "NAME"), ("Endpoint", "엔드포인트"), (
                "The name of a pod that the Service sends traffic to.",
                "서비스가 트래픽을 보내는 파드의 이름입니다.",
            )),
            Field::Rollout => term(lang, ("name", "KIND/NAME"), ("Workload", "워크로드"), (
                "A Deployment, StatefulSet or DaemonSet, as `KIND/NAME`. List every one that exists after the step.",
                "디플로이먼트, 스테이트풀셋, 데몬셋을 `KIND/NAME` 형식으로 적습니다. 단계가 끝난 뒤 존재하는 것을 모두 적습니다.",
            )),
            Field::Cell(Cell::MostPods) => term(lang, ("most-pods", "NUMBER"), ("Most pods", "최대 파드 수"), (
                "The most pods that it can have at one moment, from just before the step to its end. Finished and terminating pods do not count, nor those beyond the size of their ReplicaSet.",
                "단계 직전부터 끝날 때까지 한 순간에 가질 수 있는 파드 수의 최댓값입니다. 실행이 끝났거나 삭제 중인 파드, 레플리카셋의 크기를 넘는 파드는 세지 않습니다.",
            )),
            Field::Cell(Cell::FewestAvailable) => term(lang, ("fewest-available", "NUMBER"), ("Fewest available", "최소 가용 파드 수"), (
                "The fewest available pods that it can have at one moment of that time: ready for `minReadySeconds`, and not terminating.",
                "같은 기간 중 한 순간의 가용 파드 수의 최솟값입니다. 준비(Ready)된 지 `minReadySeconds`가 지났고 삭제 중이 아닌 파드가 가용 파드입니다.",
            )),
        }
    }

    pub fn input(self, scenario: &Scenario, lang: Lang) -> Input {
        let text = |pattern, hint, offered| Input::Text { pattern, hint, offered };
        match self {
            Field::Pod | Field::Service | Field::Endpoint => text(NAME, "", ""),
            Field::Rollout => text(NAME, "KIND/NAME", "DaemonSet/ Deployment/ StatefulSet/"),
            Field::Controller => text(NAME, "KIND/NAME", OWNERS.trim_start_matches("none ")),
            Field::Count | Field::Cell(Cell::MostPods | Cell::FewestAvailable) => Input::Count,
            Field::Cell(Cell::Owner) => text(NAME, "KIND/NAME, none", OWNERS),
            Field::Cell(Cell::Labels) => text(LABELS, "key=value, none", "none"),
            Field::Cell(Cell::Images) => text(WORDS, "", ""),
            Field::Cell(Cell::Status) => text(WORDS, "", STATUSES),
            Field::Cell(Cell::Ready) => as_they_are(["true", "false"]),
            Field::Cell(Cell::Node) => {
                as_they_are(scenario.nodes.iter().map(|node| node.name.as_str()).chain(["none"]))
            }
            Field::Cell(Cell::Born) => Input::Choice(vec![
                ("survivor".into(), lang.pick("survivor", "기존 파드").into()),
                ("new".into(), lang.pick("new", "새 파드").into()),
            ]),
            Field::Cell(Cell::Desired) => text(COUNT_OR_NONE, "", "none"),
        }
    }
}

fn as_they_are<'a>(values: impl IntoIterator<Item = &'a str>) -> Input {
    Input::Choice(values.into_iter().map(|value| (value.into(), value.into())).collect())
}
