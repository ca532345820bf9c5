//! Bodies: JSON, or forms with keys such as `game[cell][index]`.

use axum::extract::{FromRequest, Request};
use axum::http::header;
use serde_json::{Map, Value};

use super::{Refusal, Result};
use crate::edge::{LARGEST_BODY, read_body};
use crate::problem::refuse;

const DEEPEST_KEY: usize = 5;

pub(super) struct Fields(pub(super) Value);

impl<S: Sync> FromRequest<S> for Fields {
    type Rejection = Refusal;

    async fn from_request(request: Request, _: &S) -> Result<Fields> {
        let declared =
            request.headers().get(header::CONTENT_TYPE).and_then(|value| value.to_str().ok());
        let is_json =
            declared.is_some_and(|media_type| media_type.to_ascii_lowercase().contains("json"));
        let body = read_body(request, LARGEST_BODY).await?;
        match serde_json::from_slice(&body) {
            Ok(fields) => Ok(Fields(fields)),
            Err(cause) if is_json && !body.trim_ascii().is_empty() => {
                refuse!(BadRequest, "The body is not JSON: {cause}.")
            }
            Err(_) => Ok(Fields(nested(&body))),
        }
    }
}

/// A later key wins over an earlier one that is in its way.
fn nested(form: &[u8]) -> Value {
    let mut root = Value::Object(Map::new());
    for (key, value) in form_urlencoded::parse(form) {
        let place = key.splitn(DEEPEST_KEY, '[').fold(&mut root, |place, name| {
            if !place.is_object() {
                *place = Value::Object(Map::new());
            }
            &mut place[name.trim_end_matches(']')]
        });
        *place = value.into();
    }
    root
}

/// A string, or a number as a form would have sent it.
pub(super) fn text(value: &Value) -> Option<String> {
    match value {
        Value::String(text) if !text.is_empty() => Some(text.clone()),
        Value::Number(number) => Some(number.to_string()),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use serde_json::json;

    use super::nested;

    #[test]
    fn brackets_nest_whether_escaped_or_not() {
        let fields = nested(
            b"game%5Bcell%5D%5Bindex%5D=0&game[cell][value]=%C3%A9+x&game[over]=&a=1&a[b]=2",
        );
        assert_eq!(
            fields,
            json!({"game": {"cell": {"index": "0", "value": "é x"}, "over": ""}, "a": {"b": "2"}})
        );
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: proptest::test_runner::RngSeed::Fixed(1), ..ProptestConfig::default() })]

        #[test]
        fn any_form_gives_an_object_in_proportion_to_it(form in r"[a\[\]=&%5BD0é]{0,300}") {
            let fields = nested(form.as_bytes());
            prop_assert!(fields.is_object() && fields.to_string().len() <= 16 + 8 * form.len());
        }
    }
}
