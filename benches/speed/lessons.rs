//! Seeded scenarios of the size and shape of the shipped exercises, whose expectations hold.

use std::fmt::Write;

use fastrand::Rng;

/// A generated scenario.
pub struct Lesson {
    pub text: String,
    /// Each question's step id, and its right answer.
    pub answers: Vec<(String, Vec<Pods>)>,
}

/// One row of a right answer.
#[derive(Clone)]
pub struct Pods {
    pub name: String,
    pub count: u32,
    pub owner: String,
}

impl Pods {
    pub fn row(&self) -> String {
        let count =
            if self.count == 1 { String::new() } else { format!(" count: {},", self.count) };
        format!("- {{name: {},{count} owner: {}}}", self.name, self.owner)
    }
}

const WORDS: [&str; 12] = [
    "the",
    "controller",
    "counts",
    "pods",
    "that",
    "match",
    "its",
    "selector",
    "and",
    "makes",
    "one",
    "template",
];

/// The scenario for `seed`. No two seeds give the same manifests.
pub fn generate(seed: u64) -> Lesson {
    let mut random = Rng::with_seed(seed);
    let mut draft = Draft {
        name: format!("{}{seed}", random.choice(["web", "api", "shop", "cache"]).unwrap()),
        replicas: random.u32(2..=5),
        random,
        head: String::new(),
        steps: String::new(),
        answers: Vec::new(),
    };
    // In about the proportions of the shipped exercises.
    match seed % 10 {
        0 | 1 => draft.scaling(),
        2..=4 => draft.adoption(),
        5 | 6 => draft.orphaning(),
        7 | 8 => draft.rollout(),
        _ => draft.node_failure(),
    }
    let (title, description) = (draft.prose(5), draft.prose(25));
    let Draft { head, steps, answers, .. } = draft;
    let text = format!(
        "title: {title}\ndescription: >\n  {description}\ntags: [generated]\n{head}steps:\n{steps}"
    );
    Lesson { text, answers }
}

struct Draft {
    random: Rng,
    name: String,
    replicas: u32,
    head: String,
    steps: String,
    answers: Vec<(String, Vec<Pods>)>,
}

impl Draft {
    fn scaling(&mut self) {
        let (name, before, after) = (self.name.clone(), self.replicas, self.random.u32(1..=7));
        let owner = self.workload("ReplicaSet");
        self.ask("apply -f app.yaml", &[self.made(before, &owner)]);
        self.ask(&format!("delete pod {name}-#any"), &[self.made(before, &owner)]);
        self.look("get pods --show-labels");
        self.ask(
            &format!("scale replicaset {name} --replicas={after}"),
            &[self.made(after, &owner)],
        );
    }

    fn adoption(&mut self) {
        let (name, replicas) = (self.name.clone(), self.replicas);
        let owner = self.workload("ReplicaSet");
        let _ = write!(
            self.head,
            "  stray.yaml: |
    apiVersion: v1
    kind: Pod
    metadata:
      name: stray
      labels: {{app: {name}}}
    spec:
      containers:
        - name: main
          image: httpd:2.4
objects: [stray.yaml]
"
        );
        let stray = |owner: &str| Pods { name: "stray".into(), count: 1, owner: owner.into() };
        self.ask("apply -f app.yaml", &[stray(&owner), self.made(replicas - 1, &owner)]);
        self.look("describe pod stray");
        self.ask(
            "label pod stray app=other --overwrite",
            &[stray("none"), self.made(replicas, &owner)],
        );
        self.ask("delete -f app.yaml", &[stray("none")]);
    }

    fn orphaning(&mut self) {
        let (name, replicas) = (self.name.clone(), self.replicas);
        let owner = self.workload("ReplicationController");
        self.head.push_str("objects: [app.yaml]\n");
        self.ask(&format!("delete rc {name} --cascade=orphan"), &[self.made(replicas, "none")]);
        self.ask("create -f app.yaml", &[self.made(replicas, &owner)]);
        self.look("get rc,pods");
        let patch = format!("patch rc {name} -p '{{\"spec\":{{\"replicas\":{}}}}}'", replicas + 1);
        self.ask(&patch, &[self.made(replicas + 1, &owner)]);
    }

    fn rollout(&mut self) {
        let (name, replicas) = (self.name.clone(), self.replicas);
        self.workload("Deployment");
        let [old, new] =
            [1, 2].map(|number| [self.made(replicas, &format!("ReplicaSet/{name}-#{number}"))]);
        self.ask("apply -f app.yaml", &old);
        self.ask(&format!("set image deployment/{name} main=nginx:2.0"), &new);
        self.look("get replicasets");
        if self.random.bool() {
            self.ask(&format!("rollout undo deployment/{name}"), &old);
        }
    }

    fn node_failure(&mut self) {
        let (name, replicas) = (self.name.clone(), self.replicas);
        let owner = self.workload("ReplicaSet");
        self.head.push_str("nodes: [node-1, node-2]\n");
        self.look("cordon node-2");
        self.ask("apply -f app.yaml", &[self.made(replicas, &owner)]);
        self.look("uncordon node-2");
        self.steps.push_str("  - node-down: node-1\n  - wait: 7m\n");
        self.ask(&format!("get pods -l app={name} -o wide"), &[self.made(2 * replicas, &owner)]);
    }

    /// Adds `app.yaml`, and returns the workload as an owner.
    fn workload(&mut self, kind: &str) -> String {
        let (name, replicas, version) = (&self.name, self.replicas, self.random.u32(10..30));
        let (api, selector) = match kind {
            "ReplicationController" => ("v1", format!("app: {name}")),
            _ if self.random.bool() => ("apps/v1", format!("matchLabels: {{app: {name}}}")),
            _ => (
                "apps/v1",
                format!("matchExpressions: [{{key: app, operator: In, values: [{name}]}}]"),
            ),
        };
        let _ = write!(
            self.head,
            "files:
  app.yaml: |
    apiVersion: {api}
    kind: {kind}
    metadata:
      name: {name}
    spec:
      replicas: {replicas}
      selector:
        {selector}
      template:
        metadata:
          labels: {{app: {name}}}
        spec:
          containers:
            - name: main
              image: nginx:1.{version}
"
        );
        format!("{kind}/{name}")
    }

    fn made(&self, count: u32, owner: &str) -> Pods {
        Pods { name: format!("{}-*", self.name), count, owner: owner.into() }
    }

    fn look(&mut self, command: &str) {
        let _ = writeln!(self.steps, "  - run: kubectl {command}");
    }

    fn ask(&mut self, command: &str, pods: &[Pods]) {
        let (id, explanation) = (format!("question-{}", self.answers.len() + 1), self.prose(25));
        let rows: String = pods.iter().map(|pods| format!("        {}\n", pods.row())).collect();
        let _ = write!(
            self.steps,
            "  - id: {id}
    run: kubectl {command}
    ask: {{points: 2}}
    expect:
      pods:
{rows}    explanation: >
      {explanation}
"
        );
        self.answers.push((id, pods.to_vec()));
    }

    fn prose(&mut self, words: usize) -> String {
        (0..words).map(|_| self.random.choice(WORDS).unwrap()).collect::<Vec<_>>().join(" ")
    }
}
