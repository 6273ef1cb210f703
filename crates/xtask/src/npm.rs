//! Builds `target/npm/kostky-VERSION.tgz`.

use anyhow::{Result, ensure};
use kostky::{Document, EXAMPLES, Lang, Registry, Syntax};
use serde_json::{Value, json};
use xshell::{Shell, cmd};

use crate::{NPM, module};

pub(crate) fn build(shell: &Shell) -> Result<()> {
    let root = shell.current_dir();
    let compiled = module::compile(shell)?;
    let _in_package = shell.push_dir("crates/kostky-wasm/js");
    let version = env!("CARGO_PKG_VERSION");
    let manifest: Value = serde_json::from_str(&shell.read_file("package.json")?)?;
    ensure!(manifest["version"] == version, "package.json must have the workspace's version");
    if !shell.path_exists("node_modules") {
        cmd!(shell, "{NPM} ci --no-audit --no-fund").run()?;
    }
    for stale in ["dist", "src/generated"] {
        shell.remove_path(stale)?;
    }

    let generated = shell.create_dir("src/generated")?;
    module::bind(&compiled, &generated)?;
    write_types(shell)?;
    let dist = shell.create_dir("dist/generated")?;
    module::shrink(shell, &generated.join("kostky_bg.wasm"), &dist.join("kostky_bg.wasm"))?;
    cmd!(shell, "node compile.js").run()?;
    shell.write_file("dist/schema.json", kostky::schema().to_string())?;
    shell.write_file("dist/examples.json", examples()?.to_string())?;
    for licence in ["LICENSE-APACHE", "LICENSE-MIT"] {
        shell.copy_file(root.join(licence), licence)?;
    }

    let out = shell.create_dir(root.join("target/npm"))?;
    cmd!(shell, "{NPM} pack --silent --pack-destination {out}").run()?;
    let bytes = out.join(format!("kostky-{version}.tgz")).metadata()?.len();
    println!("target/npm/kostky-{version}.tgz: {:.1} kB", bytes as f64 / 1000.0);
    Ok(())
}

/// TypeScript comes from the schema, which comes from the Rust types.
fn write_types(shell: &Shell) -> Result<()> {
    let mut schema = kostky::schema();
    for_typescript(&mut schema);
    let roots = ["Options", "Sheet", "Rolled", "Odds", "Reply"]
        .map(|name| (name, json!({ "$ref": format!("#/$defs/{name}") })));
    let kinds = schema["allOf"].as_array().into_iter().flatten().map(|kind| &kind["then"]);
    let scenario = json!({ "title": "Scenario", "oneOf": Vec::from_iter(kinds) });
    let fields: Value = roots.into_iter().chain([("Scenario", scenario)]).collect();
    let all = json!({ "title": "AllTypes", "type": "object", "properties": fields, "$defs": schema["$defs"] });
    shell.write_file("src/generated/types.json", all.to_string())?;
    let files = ["-i", "src/generated/types.json", "-o", "src/generated/types.ts"];
    Ok(cmd!(shell, "{NPM} exec -- json2ts {files...} --no-additionalProperties").run()?)
}

/// The generator knows tuples by an older name, and copies a type whenever its `$ref` has company.
fn for_typescript(schema: &mut Value) {
    match schema {
        Value::Object(table) => {
            if let Some(items) = table.remove("prefixItems") {
                table.insert("items".into(), items);
            }
            table.values_mut().for_each(for_typescript);
            if let Some(reference) = (table.len() > 1).then(|| table.remove("$ref")).flatten() {
                table.insert("anyOf".into(), json!([{ "$ref": reference }]));
            }
        }
        Value::Array(list) => list.iter_mut().for_each(for_typescript),
        _ => {}
    }
}

fn examples() -> Result<Value> {
    let registry = Registry::builtin();
    let each = EXAMPLES.iter().map(|example| {
        let scenario = Value::from(Document::parse(example.toml, Syntax::Toml)?);
        let czech = registry.summary(example, Lang::Cs);
        Ok(json!({ "name": example.name, "summary": example.summary(), "summary_cs": czech, "scenario": scenario }))
    });
    each.collect()
}
