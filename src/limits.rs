//! Every limit on input and on the search. Each lies well above what an honest file needs.
//!
//! docs/limits.md states them for users.

/// The size of one YAML or JSON file, in bytes.
pub const FILE_BYTES: usize = 16 << 20;

/// The size of the earlier report that `--against` reads, in bytes.
pub const REPORT_BYTES: usize = 1 << 30;

/// How deep lists and maps may nest in a YAML file, with aliases expanded.
pub const YAML_DEPTH: usize = 100;

/// The keys, values, lists and maps in a scenario, an answer file or a file of adjustments.
pub const YAML_VALUES: usize = 2_000_000;

/// The mistakes that are listed for one scenario or one answer. Any more are only counted.
pub const FINDINGS: usize = 200;

/// How many values a YAML file's aliases may stand for, in all.
pub const YAML_ALIAS_VALUES: usize = 1_000_000;

/// How many bytes of text a YAML file's aliases may stand for, in all.
pub const YAML_ALIAS_BYTES: usize = 64 << 20;

/// How many bytes of a manifest are scanned again, in all, for spellings that only kubectl takes.
pub const YAML_RESCAN_BYTES: usize = 2 * FILE_BYTES;

/// The files that one scenario reads, in bytes, counting each time that it reads one.
pub const SCENARIO_READ_BYTES: usize = 2 * FILE_BYTES;

/// The nodes of one scenario.
pub const NODES: usize = 1_000;

/// The steps of one scenario, and its initial objects.
pub const STEPS: usize = 10_000;

/// The parameters of one scenario, and the values that one choice sets.
pub const PARAMETERS: usize = 50;

/// One value of a parameter, in bytes.
pub const CHOICE_BYTES: usize = 500;

/// The variants of one scenario: the product of its parameters' choices.
pub const VARIANTS: usize = 1_000;

/// All variants of one scenario and the files that they read, in bytes once read.
pub const VARIANT_BYTES: usize = 256 << 20;

/// One `wait`, in seconds: a year.
pub const WAIT_SECONDS: u64 = 366 * 24 * 3600;

/// The pods of a scenario that `verify` runs on a real cluster: what one node takes by default.
pub const LIVE_PODS: u64 = 110;

/// What one question may be worth.
pub const POINTS: f64 = 1_000_000.0;

/// How deep a JSONPath template's brackets, or its ranges, may nest.
pub const JSONPATH_DEPTH: usize = 32;

/// How many values one JSONPath template may visit.
pub const JSONPATH_VISITS: usize = 2_000_000;

/// The bytes that the `copy` operations of one JSON patch may add, as in the API server.
pub const JSON_PATCH_COPY_BYTES: usize = 3 << 20;

/// The objects in one cluster, pods included. Kubernetes itself supports 150,000 pods.
pub const CLUSTER_OBJECTS: usize = 400_000;

/// The Jobs that one CronJob has at a time. Each of its runs looks at them all.
pub const JOBS_PER_CRON_JOB: usize = 2_000;

/// The pods and workloads in all outcomes of all steps of one scenario.
pub const OUTCOME_ROWS: usize = 2_000_000;

/// The ways that one decision of a controller may go.
pub const CHOICES: usize = 20_000;

/// The pods and nodes in all of those ways together, where there are more than two.
pub const CHOICE_OBJECTS: usize = 1_000_000;

/// The states that the controllers may bring a cluster to in one step.
pub const STATES: usize = 20_000;

/// The objects in all states of one step together.
pub const STATE_OBJECTS: usize = 4_000_000;

/// The pods of the workloads that act in one step, up to which every order of their moves is tried
/// even though it can change only the scores of nodes, and the scenario never looks at the pods' nodes.
pub const SCORED_RACE_PODS: i64 = 6;

/// The moves per object after which a cluster counts as never settling.
pub const MOVES_PER_OBJECT: usize = 200;

/// How long a command without a time-out may wait, in seconds: a week.
pub const COMMAND_WAIT_SECONDS: i64 = 7 * 24 * 3600;

/// The budget of one scenario's search, in the units that `cluster::Work` counts.
pub const SEARCH_WORK: usize = 60_000_000;

/// The same, for a search that can tell from its pace how long it will take.
pub const FORESEEN_WORK: usize = 400_000_000;

/// The pods of a cluster whose search gets that larger budget whatever its pace.
pub const LESSON_PODS: usize = 10;

/// Past its budget, how many times the work of its first way through a scenario may take.
pub const SEARCH_WAYS: usize = 6;

/// The turns of all controllers in a scenario that `explain` keeps, to replay them.
pub const EXPLAINED_TURNS: usize = 100_000;

/// The answers to one question that differ only by swapping alike nodes.
pub const NODE_SWAPS: usize = 2_000;

/// The files and folders in a zip of submissions.
pub const ZIP_ENTRIES: usize = 200_000;

/// The answer files in a zip of submissions, in bytes once expanded.
pub const ZIP_EXPANDED_BYTES: u64 = 1 << 30;

/// The rows below a roster's header.
pub const ROSTER_ROWS: usize = 200_000;

/// A roster's columns, up to the last that has something in it.
pub const ROSTER_COLUMNS: usize = 5_000;

/// How many of a roster's first rows are searched for its header.
pub const ROSTER_TITLE_ROWS: usize = 50;

/// The cores of CPU that a `load` step asks for.
pub const LOAD_CORES: i128 = 1_000_000;

/// The moves of one settling under a misconception, whose controllers may make pods without end.
/// Past this the misconception predicts nothing.
pub const BELIEF_MOVES: usize = 3_000;
