//! Who is in the class, and which of them an id means.

use rustc_hash::FxHashMap;

use crate::value::Str;

/// One student of a roster.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Enrolled {
    /// The id that reports show, such as the student number.
    pub id: Str,
    pub name: Option<Str>,
    /// The id that the LMS puts into the names of downloaded files.
    pub lms_id: Option<Str>,
    /// What else a student may call themselves: an email address, a login.
    pub aliases: Vec<Str>,
}

/// Places by id. An id is looked up as written, and then without regard to letter case and to
/// the leading zeros that spreadsheets drop. One that fits two places finds neither.
#[derive(Default)]
pub(super) struct Ids {
    exact: FxHashMap<Str, Option<usize>>,
    loose: FxHashMap<String, Option<usize>>,
}

pub(super) fn loosely(id: &str) -> String {
    id.trim_start_matches('0').to_lowercase()
}

impl<'a> FromIterator<(usize, &'a Str)> for Ids {
    fn from_iter<I: IntoIterator<Item = (usize, &'a Str)>>(all: I) -> Self {
        let mut ids = Ids::default();
        for (at, id) in all {
            ids.exact.entry(id.clone()).or_insert(Some(at)).take_if(|known| *known != at);
            ids.loose.entry(loosely(id)).or_insert(Some(at)).take_if(|known| *known != at);
        }
        ids
    }
}

impl Ids {
    pub fn find(&self, id: &str) -> Option<usize> {
        *self.exact.get(id).or_else(|| self.loose.get(&loosely(id)))?
    }
}

/// A roster's students by each sort of id. The LMS's numbers may equal other students' own.
pub struct Lookup {
    own: Ids,
    aliases: Ids,
    lms: Ids,
}

impl Lookup {
    pub fn new(roster: &[Enrolled]) -> Lookup {
        let all = || roster.iter().enumerate();
        Lookup {
            own: all().map(|(at, entry)| (at, &entry.id)).collect(),
            aliases: all().flat_map(|(at, e)| e.aliases.iter().map(move |id| (at, id))).collect(),
            lms: all()
                .map(|(at, entry)| (at, entry.lms_id.as_ref().unwrap_or(&entry.id)))
                .collect(),
        }
    }

    /// Who a person means by `id`.
    pub fn typed(&self, id: &str) -> Option<usize> {
        self.own.find(id).or_else(|| self.aliases.find(id)).or_else(|| self.lms.find(id))
    }

    /// Who the LMS means by `id`.
    pub fn by_lms(&self, id: &str) -> Option<usize> {
        self.lms.find(id)
    }
}
