//! Finds what `JSON.stringify` would drop or change without a word.

use rquickjs::{Object, Value};

use super::error::Result;
use super::interpreter::Module;

impl<'js> Module<'_, 'js> {
    /// For a value that the export `name` has returned, and that has been written as JSON once.
    pub(super) fn ensure_json(&self, name: &str, value: &Value<'js>) -> Result<()> {
        let plain = self.attempt(name, || Object::new(self.ctx.clone()))?.get_prototype();
        match self.attempt(name, || flaw_in(value, plain.as_ref(), 0))? {
            Some((path, what)) => Err(self
                .blame(name, format_args!("returned what is no JSON: its result{path} is {what}"))),
            None => Ok(()),
        }
    }
}

/// The path to the first flaw, and what is there.
fn flaw_in<'js>(
    value: &Value<'js>,
    plain: Option<&Object<'js>>,
    depth: usize,
) -> rquickjs::Result<Option<(String, String)>> {
    /// `toJSON` can hide a cycle from `JSON.stringify`.
    const DEEPEST: usize = 64;
    let flaw = |what: &str| Ok(Some((String::new(), what.to_owned())));
    let mut children: Vec<(String, Value)> = Vec::new();
    if value.as_number().is_some_and(|number| !number.is_finite()) {
        return flaw("NaN or infinite");
    } else if value.is_null() || value.is_bool() || value.is_number() || value.is_string() {
        return Ok(None);
    } else if value.is_function() || !value.is_object() || depth > DEEPEST {
        return flaw(if value.is_function() { "a function" } else { value.type_name() });
    } else if let Some(items) = value.as_array() {
        for index in 0..super::calls::length(items) {
            children.push((format!("[{index}]"), items.get(index)?));
        }
    } else if let Some(object) = value.as_object() {
        if object.get_prototype().is_some_and(|prototype| Some(&prototype) != plain) {
            let class: String = object.get::<_, Object>("constructor")?.get("name")?;
            return flaw(&format!("a {class}, and not a plain object or array"));
        }
        for field in object.props::<String, Value>() {
            children.push(field.map(|(key, child)| (format!(".{key}"), child))?);
        }
    }
    for (step, child) in children {
        if let Some((path, what)) = flaw_in(&child, plain, depth + 1)? {
            return Ok(Some((step + &path, what)));
        }
    }
    Ok(None)
}
