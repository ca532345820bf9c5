//! QuickJS with one script in it, and nothing by which that could reach or tell anything outside.

use std::sync::Arc;

use rquickjs::context::intrinsic::{Eval, Json, MapSet, Promise, RegExp, TypedArrays};
use rquickjs::function::IntoArgs;
use rquickjs::{Coerced, Context, Ctx, Exception, Function, Object, Persistent, Runtime, Value};

use super::error::{Result, ScriptError};
use super::meter::Meter;

const MEMORY_MIB: usize = 32;
const STACK_BYTES: usize = 512 * 1024;
/// What stack traces call the script.
const MODULE: &str = "<script>";

/// No `Date`, and no weak references, which would show when garbage is collected.
type Library = (Eval, Json, MapSet, Promise, RegExp, TypedArrays);

pub(super) struct Interpreter {
    /// It must be dropped before the context.
    exports: Persistent<Object<'static>>,
    meter: Arc<Meter>,
    context: Context,
}

/// A script's exports, for as long as its interpreter is entered.
pub(super) struct Module<'a, 'js> {
    pub(super) ctx: Ctx<'js>,
    exports: Object<'js>,
    meter: &'a Meter,
}

impl Interpreter {
    /// Compiles the script, and runs its top level.
    pub(super) fn new(source: &str) -> Result<Interpreter> {
        let unable = |cause| ScriptError::new(None, format_args!("QuickJS cannot start: {cause}"));
        let runtime = Runtime::new().map_err(unable)?;
        runtime.set_memory_limit(MEMORY_MIB << 20);
        runtime.set_max_stack_size(STACK_BYTES);
        let meter = Arc::new(Meter::default());
        let ticking = Arc::clone(&meter);
        runtime.set_interrupt_handler(Some(Box::new(move || ticking.tick())));

        let context = Context::custom::<Library>(&runtime).map_err(unable)?;
        let exports = context.with(|ctx| match evaluate(&ctx, source) {
            Ok(exports) => Ok(Persistent::save(&ctx, exports)),
            Err(error) => Err(explain(&ctx, &meter, error)),
        })?;
        Ok(Interpreter { exports, meter, context })
    }

    pub(super) fn enter<T>(&self, work: impl FnOnce(&Module<'_, '_>) -> Result<T>) -> Result<T> {
        self.context.with(|ctx| {
            let exports = self.exports.clone().restore(&ctx);
            let exports = exports.map_err(|cause| ScriptError::new(None, cause))?;
            work(&Module { ctx, exports, meter: &self.meter })
        })
    }
}

fn evaluate<'js>(ctx: &Ctx<'js>, source: &str) -> rquickjs::Result<Object<'js>> {
    let refuse = |ctx: Ctx<'js>| -> rquickjs::Result<()> {
        let why = "Math.random is not allowed: let turn return \"chance\", and list the outcomes in legal";
        Err(Exception::throw_message(&ctx, why))
    };
    ctx.globals().get::<_, Object>("Math")?.set("random", Function::new(ctx.clone(), refuse)?)?;

    let (module, evaluation) = rquickjs::Module::declare(ctx.clone(), MODULE, source)?.eval()?;
    // No job is ever run, so a module that awaits anything stays unfinished.
    evaluation.result::<()>().unwrap_or(Err(rquickjs::Error::WouldBlock))?;
    module.namespace()
}

impl<'js> Module<'_, 'js> {
    /// Undefined if there is none.
    pub(super) fn export(&self, name: &str) -> Result<Value<'js>> {
        self.attempt(name, || self.exports.get(name))
    }

    pub(super) fn export_names(&self) -> Vec<String> {
        self.exports.keys().flatten().collect()
    }

    pub(super) fn call(&self, name: &str, arguments: impl IntoArgs<'js>) -> Result<Value<'js>> {
        self.attempt(name, || self.exports.get::<_, Function>(name)?.call(arguments))
    }

    /// Does what may run the script's code, and blames any failure on the export `name`.
    pub(super) fn attempt<T>(
        &self,
        name: &str,
        work: impl FnOnce() -> rquickjs::Result<T>,
    ) -> Result<T> {
        self.meter.reset();
        work().map_err(|error| {
            let ScriptError { line, message } = explain(&self.ctx, self.meter, error);
            ScriptError::new(
                line.or_else(|| self.line_of(name)),
                format_args!("in {name}: {message}"),
            )
        })
    }

    /// `complaint` goes on from the export's name.
    pub(super) fn blame(&self, name: &str, complaint: impl std::fmt::Display) -> ScriptError {
        ScriptError::new(self.line_of(name), format_args!("{name} {complaint}"))
    }

    /// The start of a value, as its author would write it.
    pub(super) fn describe(&self, value: &Value<'js>) -> String {
        self.meter.reset();
        let json = self.ctx.json_stringify(value.clone()).ok().flatten();
        let json = json.filter(|_| !value.is_number()).and_then(|json| json.to_string().ok());
        let text = json.or_else(|| Some(value.get::<Coerced<String>>().ok()?.0));
        super::error::plain(text.as_deref().unwrap_or(value.type_name()), 60)
    }

    fn line_of(&self, name: &str) -> Option<u32> {
        self.exports.get::<_, Object>(name).ok()?.get("lineNumber").ok()
    }
}

fn explain(ctx: &Ctx<'_>, meter: &Meter, error: rquickjs::Error) -> ScriptError {
    let message = match error {
        rquickjs::Error::Exception => return explain_exception(ctx, meter),
        rquickjs::Error::WouldBlock => "a script cannot await anything".to_owned(),
        rquickjs::Error::InvalidString(_) => "this is no text in UTF-8; save it as that".to_owned(),
        other => other.to_string(),
    };
    ScriptError::new(None, message)
}

fn explain_exception(ctx: &Ctx<'_>, meter: &Meter) -> ScriptError {
    let thrown = ctx.catch();
    let passed_bound = meter.passed_bound();
    meter.reset();
    let line =
        thrown.as_exception().and_then(Exception::stack).and_then(|stack| first_line_in(&stack));
    let text = thrown.get::<Coerced<String>>().map(|text| text.0).unwrap_or_default();
    let message = if let Some(bound) = passed_bound {
        format!("it was stopped after {bound}; does a loop never end?")
    } else if thrown.is_null() || text.is_empty() || text.ends_with("out of memory") {
        // With no memory left even for an error, QuickJS throws null.
        format!("it passed the memory limit of {MEMORY_MIB} MiB")
    } else if text.ends_with("call stack size exceeded") {
        "it overflowed the stack; does a function call itself for ever?".to_owned()
    } else if text.contains("could not load module") {
        "a script is one file, and can import nothing".to_owned()
    } else if text.ends_with("Date is not defined") || text.ends_with("performance is not defined")
    {
        format!("{text}, since a script has no clock")
    } else if text.ends_with("console is not defined") {
        format!("{text}, since a script has no output; throw an Error to see a value")
    } else if text.ends_with("module is not defined") || text.ends_with("exports is not defined") {
        format!("{text}; a script is an ES module, with `export` before each part")
    } else {
        text
    };
    ScriptError::new(line, message)
}

/// From a trace such as `at play (<script>:12:5)`.
fn first_line_in(stack: &str) -> Option<u32> {
    let (_, place) = stack.split_once(&format!("{MODULE}:"))?;
    place.split(|c: char| !c.is_ascii_digit()).next()?.parse().ok()
}
