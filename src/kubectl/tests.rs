//! How lines are read. What commands then do is held against recordings of the real kubectl.

use std::borrow::Cow;

use super::line::{self, Args, BadLine, Targets, Verb};
use super::{Command, Files};
use crate::value::Str;

struct OneFile;

impl Files for OneFile {
    fn read(&self, name: &str, _: bool) -> Result<Vec<(Str, Cow<'_, str>)>, String> {
        match name {
            "pod.yaml" => Ok(vec![(name.into(), "kind: Pod\n".into())]),
            _ => Err(format!("there is no file {name}")),
        }
    }
}

fn parsed(text: &str) -> (Verb, Args) {
    line::parse(text).unwrap_or_else(|bad| panic!("{text}: {bad:?}"))
}

fn command(text: &str) -> Command {
    Command::parse(text, None, &OneFile).unwrap()
}

#[test]
fn every_spelling_of_a_flag_means_the_same() {
    for text in [
        "kubectl set image rs/a -n shop",
        "kubectl set image -nshop rs/a",
        "kubectl set image -n=shop rs/a",
        "kubectl -n shop set image rs/a",
        "kubectl set --namespace shop image rs/a",
        "kubectl --namespace=other set image rs/a --namespace='shop'",
        "$ kubectl set image rs/a -Rn \"shop\"  # it's a comment | really",
        "kubectl set image \\\n  rs/a \\\r\n  -n shop\n",
        "kubectl set image \\ rs/a -n shop",
    ] {
        let (verb, args) = parsed(text);
        assert_eq!((verb, args.text("namespace")), (Verb::SetImage, Some("shop")), "{text}");
        assert_eq!(args.words, ["rs/a"], "{text}");
    }
}

#[test]
fn quotes_and_the_double_dash_keep_text_as_it_is() {
    let (_, args) =
        parsed(r#"kubectl run a-#1 -- sh -c 'echo $HOME | wc' "\$x \"y\" \n" a\ b '' {..x}"#);
    assert_eq!(
        args.words,
        ["a-#1", "sh", "-c", "echo $HOME | wc", r#"$x "y" \n"#, "a b", "", "{..x}"]
    );
    assert_eq!(args.dash, Some(1));
}

#[test]
fn numbers_and_durations_are_read_as_go_reads_them() {
    let (_, args) =
        parsed("kubectl scale rs a --replicas 010 --current_replicas=-1 --timeout=1m0.5s");
    assert_eq!(args.int("replicas"), Some(8));
    assert_eq!(args.int("current-replicas"), Some(-1));
    assert_eq!(args.seconds("timeout"), Some(61));
}

#[test]
fn what_kubectl_refuses_is_an_outcome() {
    for (text, start) in [
        ("kubectl run a --replicas=2", "error: unknown flag: --replicas\nSee 'kubectl run --help'"),
        ("kubectl get pods -Az", "error: unknown shorthand flag: 'z' in -z"),
        ("kubectl frobnicate", "error: unknown command \"frobnicate\" for \"kubectl\"\n"),
        // The unknown flag ends the real command before the unmodelled one can act.
        ("kubectl apply --prune --purge", "error: unknown flag: --purge"),
    ] {
        let result = line::parse(text);
        assert!(
            matches!(&result, Err(BadLine::Refused(said)) if said.starts_with(start)),
            "{result:?}"
        );
    }
}

#[test]
fn what_is_not_modelled_is_invalid_and_named() {
    for (text, named) in [
        ("kubectl exec web -- ls", "`kubectl exec`"),
        ("kubectl create secret tls a", "`kubectl create secret tls`"),
        ("kubectl apply -f pod.yaml --prune", "--prune"),
        ("kubectl apply -k overlay", "--kustomize"),
        ("kubectl --context prod get pods", "--context"),
        ("kubectl run -it a --image=b", "--stdin"),
        ("kubectl apply -f -", "standard input"),
        ("kubectl apply -f https://example.com/a.yaml", "URL"),
        ("kubectl apply -f pod.yaml,gone.yaml", "gone.yaml"),
        ("kubectl patch pod a --patch-file gone.yaml", "gone.yaml"),
        ("kubectl edit pod a", "what is changed"),
        ("helm install a", "`helm`"),
        ("kubectl get pods | wc", "pipe"),
        ("kubectl get pods -l size>1", "redirect"),
        ("kubectl get pods && true", "list of commands"),
        ("kubectl get pods; true", "list of commands"),
        ("kubectl get pods\nkubectl get rs", "second line"),
        ("kubectl delete pod \"$(cat name)\"", "substitution"),
        ("kubectl delete pod `cat name`", "backticks"),
        ("kubectl delete pod $POD", "variable"),
        ("kubectl delete pod web-{0..2}", "brace"),
        ("kubectl get pods -l 'a=b", "never closed"),
    ] {
        let cause = Command::parse(text, None, &OneFile).unwrap_err().cause;
        assert!(cause.contains(named), "{text}: {cause}");
    }
    assert_eq!(command("kubectl apply -f pod.yaml --prune=false").documents.len(), 1);
}

#[test]
fn targets_take_every_form() {
    let check = |text: &str, expected: Targets| {
        let (verb, args) = parsed(text);
        assert_eq!(Targets::parse(&args.words, verb, &args), Ok(expected), "{text}");
    };
    check(
        "kubectl get po,rs a b",
        Targets::Named(vec![("po", "a"), ("po", "b"), ("rs", "a"), ("rs", "b")]),
    );
    check("kubectl get po/a rs/b", Targets::Named(vec![("po", "a"), ("rs", "b")]));
    check("kubectl delete po,rs,po --all", Targets::Selected(vec!["po", "rs"]));
    check("kubectl get all", Targets::Bare(vec!["all"]));
    check("kubectl get -f pod.yaml -l a=b", Targets::Files);
}

#[test]
fn any_is_replaced_only_after_its_own_prefix() {
    let line = command("kubectl delete pod/web-#any pod/my-web-#any pod/web-#1-#any");
    assert_eq!(line.any_handles(), ["web", "my-web", "web-#1"]);
    let chosen = line.with_pod("web", "web-#2");
    assert_eq!(chosen.args.words, ["pod/web-#2", "pod/my-web-#any", "pod/web-#1-#any"]);
}

#[test]
fn no_line_panics() {
    let pieces = [
        " ",
        " ",
        "-",
        "--",
        "=",
        "'",
        "\"",
        "\\",
        "\n",
        "#",
        "{",
        "}",
        "..",
        ",",
        "$",
        "한",
        "get",
        "create",
        "set",
        "scale",
        "n",
        "l",
        "--replicas",
        "--timeout",
        "0x",
        "9999999999999999999999",
        "h",
        "/",
    ];
    let mut random = fastrand::Rng::with_seed(2);
    let mut accepted = 0;
    for _ in 0..20_000 {
        let verb = random.choice(["", "scale ", "create "]).unwrap();
        let rest: String = (0..random.usize(..9)).filter_map(|_| random.choice(pieces)).collect();
        accepted +=
            usize::from(Command::parse(&format!("kubectl {verb}{rest}"), None, &OneFile).is_ok());
    }
    assert!((1..20_000).contains(&accepted));
}
