//! Lets `get` and `describe` see the Endpoints and EndpointSlices, which are not kept between commands.

use crate::api::Kind;
use crate::kubectl::context::Context;
use crate::kubectl::failure::Failure;

/// Runs `read`, with those objects in the cluster if the line names their kinds.
pub fn with_endpoints<'a>(
    context: &mut Context<'a>,
    read: fn(&mut Context<'a>) -> Result<(), Failure>,
) -> Result<(), Failure> {
    let words = context.args.words.iter().enumerate();
    let types = words.filter_map(|(at, word)| match word.split_once('/') {
        Some((kind, _)) => Some(kind),
        None => (at == 0).then_some(word.as_str()),
    });
    let (mut endpoints, mut slices) = (false, false);
    for kind in types.flat_map(|types| types.split(',')).filter_map(Kind::from_word) {
        endpoints |= kind == Kind::Endpoints;
        slices |= kind == Kind::EndpointSlice;
    }
    if !endpoints && !slices {
        return read(context);
    }
    if slices && context.cluster().all(Kind::Endpoints).next().is_some() {
        return Err(Failure::unmodelled(
            "the EndpointSlices that mirror Endpoints written by hand",
        ));
    }
    if endpoints {
        context.warn(
            "Warning: v1 Endpoints is deprecated in v1.33+; use discovery.k8s.io/v1 EndpointSlice",
        );
    }
    let bookmark = context.cluster().bookmark();
    context.session.cluster_mut().publish_endpoints();
    let result = read(context);
    context.session.cluster_mut().rewind(bookmark);
    result
}
