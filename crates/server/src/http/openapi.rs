//! What the routes' own annotations leave out of the OpenAPI document.

use parlor_api::{ClientMessage, ErrorBody, ServerMessage};
use utoipa::OpenApi as _;
use utoipa::openapi::path::{ParameterBuilder, ParameterIn};
use utoipa::openapi::security::{Http, HttpAuthScheme, SecurityRequirement, SecurityScheme};
use utoipa::openapi::{
    ContentBuilder, ObjectBuilder, OpenApi, Ref, RefOr, Required, ResponseBuilder, Type,
};

#[derive(utoipa::OpenApi)]
#[openapi(
    info(title = "Parlor", description = "Turn-based games for people and programs.", license(name = "MIT")),
    servers((url = "/api/v1")),
    components(schemas(ErrorBody, ClientMessage, ServerMessage))
)]
struct Base;

pub(super) fn complete(routes: OpenApi) -> OpenApi {
    let mut document = Base::openapi().merge_from(routes);
    let bearer = SecurityScheme::Http(Http::new(HttpAuthScheme::Bearer));
    document.components.get_or_insert_default().add_security_scheme("token", bearer);
    document.security =
        Some(vec![SecurityRequirement::default(), SecurityRequirement::new("token", [""; 0])]);
    let error = ContentBuilder::new().schema(Some(Ref::from_schema_name("ErrorBody"))).build();
    let refusal = ResponseBuilder::new()
        .description("Refused, and nothing was changed")
        .content("application/json", error)
        .build();
    for (path, item) in &mut document.paths.paths {
        let names =
            path.split('/').filter_map(|segment| segment.strip_prefix('{')?.strip_suffix('}'));
        let parameter = |name| {
            let text = ObjectBuilder::new().schema_type(Type::String).min_length(Some(1));
            ParameterBuilder::new()
                .name(name)
                .parameter_in(ParameterIn::Path)
                .required(Required::True)
                .schema(Some(text))
                .build()
                .into()
        };
        item.parameters =
            Some(names.map(parameter).collect::<Vec<_>>()).filter(|all| !all.is_empty());
        for operation in
            [&mut item.get, &mut item.put, &mut item.post, &mut item.patch, &mut item.delete]
                .into_iter()
                .flatten()
        {
            operation.tags = None;
            operation.responses.responses.insert("default".into(), RefOr::T(refusal.clone()));
        }
    }
    document
}
