//! The tables of quotas and disruption budgets.

use itertools::Itertools;

use super::Table;
use crate::kubectl::read::text::{or, scalar};

pub const QUOTA: Table = Table {
    titles: "NAME,REQUEST,LIMIT,AGE",
    cells: |quota, now| {
        let status = &quota["status"];
        let column = |of_limits: bool| {
            let lines = status["hard"].map().texts();
            lines
                .filter(|(name, _)| name.starts_with("limits.") == of_limits)
                .map(|(name, hard)| {
                    format!("{name}: {}/{hard}", or(status["used"][name].text(), "0"))
                })
                .join(", ")
        };
        vec![column(false), column(true), now.age(quota)]
    },
};

pub const DISRUPTION_BUDGET: Table = Table {
    titles: "NAME,MIN AVAILABLE,MAX UNAVAILABLE,ALLOWED DISRUPTIONS,AGE",
    cells: |budget, now| {
        let bound = |field| or(scalar(&budget["spec"][field]), "N/A");
        let allowed = scalar(&budget["status"]["disruptionsAllowed"]);
        vec![bound("minAvailable"), bound("maxUnavailable"), allowed, now.age(budget)]
    },
};
