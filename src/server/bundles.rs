//! Joins the client's ES modules into one file for each place where the page starts to load code:
//! `main.js`, and whatever an `import()` names. A phone then makes one request for a screen, where
//! it would make dozens, and nobody needs a build tool.
//!
//! Each module becomes a function that is run once, and whose exports go into the page's
//! `$modules`. This is no parser of JavaScript. It reads imports and exports as the formatter lays
//! them out, at the start of a line, and refuses the forms that it does not know. It knows these:
//!
//! - `import { a, b as c }`, `import * as all` and `import('./path.js')`. The path must be a
//!   relative literal, and imports must form no circle.
//! - `export { … }`, with or without `from`, and the export of one `const`, `function` or `class`.
//! - `export let`, if no other module exports a `let` of that name, and no importer changes it.

use std::collections::{BTreeMap, BTreeSet};

use anyhow::{Context, Result, bail, ensure};

const MAIN: &str = "main.js";

/// The bundles, each under the path of the module that it stands in for. `read` gives a module's
/// source by its path.
pub fn link(read: &dyn Fn(&str) -> Option<String>) -> Result<BTreeMap<String, String>> {
    let mut graph = Graph::default();
    graph.add(MAIN, read, &mut Vec::new())?;
    let mut entries = BTreeSet::from([MAIN.to_owned()]);
    while let Some(entry) = graph.fetched_beyond(&entries) {
        graph.add(&entry, read, &mut Vec::new())?;
        entries.insert(entry);
    }
    Ok(entries.into_iter().map(|entry| (entry.clone(), graph.bundle(&entry))).collect())
}

#[derive(Default)]
struct Graph(BTreeMap<String, Module>);

impl Graph {
    /// Adds a module after all that it imports. `importers` led to it.
    fn add(
        &mut self,
        path: &str,
        read: &dyn Fn(&str) -> Option<String>,
        importers: &mut Vec<String>,
    ) -> Result<()> {
        ensure!(!importers.iter().any(|it| it == path), "{path} imports itself: {importers:?}");
        if !self.0.contains_key(path) {
            let source = read(path).with_context(|| format!("{path} is missing"))?;
            let module = Module::parse(path, &source).with_context(|| format!("in {path}"))?;
            importers.push(path.into());
            module.imports.iter().try_for_each(|it| self.add(&it.path, read, importers))?;
            importers.pop();
            self.0.insert(path.into(), module);
        }
        Ok(())
    }

    fn fetched_beyond(&self, known: &BTreeSet<String>) -> Option<String> {
        self.0.values().flat_map(|it| &it.fetches).find(|path| !known.contains(*path)).cloned()
    }

    /// `path` and all that it imports, in the order in which a browser runs them.
    fn closure<'a>(&'a self, path: &'a str, mut order: Vec<&'a str>) -> Vec<&'a str> {
        if !order.contains(&path) {
            let imports = self.0[path].imports.iter();
            order = imports.fold(order, |order, import| self.closure(&import.path, order));
            order.push(path);
        }
        order
    }

    /// Leaves out the modules that have run, whichever module it is that fetches `entry`.
    fn bundle(&self, entry: &str) -> String {
        let fetchers = self.0.iter().filter(|(_, it)| it.fetches.iter().any(|path| path == entry));
        let have_run: Vec<_> =
            fetchers.map(|(path, _)| self.closure(path, self.closure(MAIN, Vec::new()))).collect();
        let root = format!("./{}", "../".repeat(entry.matches('/').count()));
        let mut code = format!(
            "const $root = new URL('{root}', import.meta.url).href;\n\
             const $modules = (globalThis.$modules ??= {{}});\n"
        );
        for path in self.closure(entry, Vec::new()) {
            if entry == MAIN || !have_run.iter().all(|paths| paths.contains(&path)) {
                code += &self.definition(path);
            }
        }
        let names: Vec<_> = self.0[entry].exports.iter().map(|it| it.0.as_str()).collect();
        code + &format!("export const {{ {} }} = $modules['{entry}'];\n", names.join(", "))
    }

    fn definition(&self, path: &str) -> String {
        let Module { imports, exports, variables, body, .. } = &self.0[path];
        let mut code = format!("\n$modules['{path}'] ??= (() => {{\n");
        for Import { path, names } in imports {
            for (name, local) in names {
                code += &match name.as_str() {
                    "*" => format!("const {local} = $modules['{path}'];\n"),
                    _ if self.0[path].variables.contains(local) => continue,
                    _ => format!("const {local} = $modules['{path}'].{name};\n"),
                };
            }
        }
        code += body;
        // Importers must see a variable change, so they find it as a global and get no copy.
        for name in variables {
            code +=
                &format!("Object.defineProperty(globalThis, '{name}', {{ get: () => {name} }});\n");
        }
        let fields = exports.iter().map(|(name, value)| match name == value {
            true if variables.contains(name) => format!("get {name}() {{ return {name}; }}"),
            true => name.clone(),
            false => format!("{name}: {value}"),
        });
        code + &format!("return {{ {} }};\n}})();\n", fields.collect::<Vec<_>>().join(", "))
    }
}

#[derive(Default)]
struct Module {
    imports: Vec<Import>,
    /// The paths that its `import()` calls name.
    fetches: Vec<String>,
    /// Each name, and the expression for its value.
    exports: Vec<(String, String)>,
    /// Those of the exports that are declared with `let`.
    variables: Vec<String>,
    body: String,
}

struct Import {
    path: String,
    /// Each as it is exported, or `*`, and as it is known here.
    names: Vec<(String, String)>,
}

impl Module {
    fn parse(path: &str, source: &str) -> Result<Self> {
        let mut module = Self::default();
        let mut lines = without_comments(source);
        while let Some(line) = lines.next() {
            if line.starts_with("import ") || line.starts_with("export {") {
                let mut statement = line.to_owned();
                while !statement.ends_with(';') {
                    statement += lines.next().with_context(|| format!("`{line}` has no end"))?;
                }
                module.list(path, &statement).with_context(|| format!("in `{statement}`"))?;
            } else if let Some(declaration) = line.strip_prefix("export ") {
                module.declare(declaration).with_context(|| format!("in `{line}`"))?;
                module.append(path, declaration)?;
            } else {
                module.append(path, line)?;
            }
        }
        Ok(module)
    }

    /// Takes an import, or an export with braces.
    fn list(&mut self, own_path: &str, statement: &str) -> Result<()> {
        let (keyword, rest) = statement.split_once(' ').unwrap_or_default();
        let (list, path) = match rest.strip_suffix("';").and_then(|it| it.split_once('\'')) {
            Some((list, path)) => (list.trim_end_matches(" from "), Some(resolve(own_path, path)?)),
            None => (rest.trim_end_matches(';'), None),
        };
        ensure!(list.is_empty() || list.starts_with(['{', '*']), "only named imports are known");
        let names = (list.trim_matches(['{', '}']).split(',').map(str::trim))
            .filter(|item| !item.is_empty())
            .map(|item| item.split_once(" as ").unwrap_or((item, item)))
            .map(|(name, alias)| (name.to_owned(), alias.to_owned()));
        if keyword == "import" {
            let path = path.context("it names no module")?;
            self.imports.push(Import { path, names: names.collect() });
        } else {
            let owner = path.as_ref().map(|it| format!("$modules['{it}'].")).unwrap_or_default();
            self.exports.extend(names.map(|(name, alias)| (alias, format!("{owner}{name}"))));
            self.imports.extend(path.map(|path| Import { path, names: Vec::new() }));
        }
        Ok(())
    }

    /// Takes what follows `export`.
    fn declare(&mut self, declaration: &str) -> Result<()> {
        let (keyword, rest) =
            declaration.trim_start_matches("async ").split_once(' ').unwrap_or_default();
        let name =
            rest.split(|c: char| !c.is_alphanumeric() && c != '_').next().unwrap_or_default();
        match keyword {
            "const" | "let" if name.is_empty() => bail!("only one name can be exported at a time"),
            "let" => self.variables.push(name.into()),
            "const" | "function" | "function*" | "class" => {}
            _ => bail!("only named exports are known"),
        }
        self.exports.push((name.into(), name.into()));
        Ok(())
    }

    /// Adds a line to the body, with its addresses made to hold in any bundle.
    fn append(&mut self, own_path: &str, line: &str) -> Result<()> {
        let line = line.replace("import.meta.url", &format!("($root + '{own_path}')"));
        let mut pieces = line.split("import(");
        self.body += pieces.next().unwrap_or_default();
        for piece in pieces {
            let (path, rest) = (piece.strip_prefix('\'').and_then(|it| it.split_once('\'')))
                .with_context(|| format!("`{line}` does not spell out its module"))?;
            let path = resolve(own_path, path)?;
            self.body += &format!("import($root + '{path}'{rest}");
            self.fetches.push(path);
        }
        self.body.push('\n');
        Ok(())
    }
}

/// The lines, less the comments that begin one. Those are a third of the compressed source.
fn without_comments(source: &str) -> impl Iterator<Item = &str> {
    let mut is_inside = false;
    source.lines().filter_map(move |line| {
        let text = line.trim_start();
        if !is_inside && !text.starts_with("/*") {
            return (!text.starts_with("//")).then_some(line);
        }
        let rest = text.split_once("*/").map(|(_, rest)| rest);
        is_inside = rest.is_none();
        rest.filter(|rest| !rest.is_empty())
    })
}

/// The path that `relative` means in the module at `from`.
fn resolve(from: &str, relative: &str) -> Result<String> {
    ensure!(relative.starts_with('.'), "{relative} is no relative path");
    let url = url::Url::parse("client:/")?.join(from)?.join(relative)?;
    Ok(url.path()[1..].into())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn linked(files: &[(&str, &str)]) -> Result<BTreeMap<String, String>> {
        link(&|path| files.iter().find(|file| file.0 == path).map(|file| file.1.into()))
    }

    #[test]
    fn a_bundle_has_what_its_module_needs_and_the_page_may_lack() {
        let bundles = linked(&[
            ("main.js", "import { a } from './a.js';\nimport('./x/one.js');"),
            ("a.js", "/** @type {import('./types.js').A} */\nexport const a = 1;"),
            ("x/one.js", "import {\n  b as c,\n} from './b.js';\nimport('./two.js');"),
            ("x/b.js", "export { a as b } from '../a.js';"),
            ("x/two.js", "import * as all from './b.js';\nexport async function two() {}"),
        ])
        .unwrap();
        let defined = |bundle: &str| -> Vec<_> {
            let lines = bundles[bundle].lines();
            lines.filter_map(|it| it.strip_prefix("$modules['")?.split('\'').next()).collect()
        };
        assert_eq!(bundles.len(), 3);
        assert_eq!(defined("main.js"), ["a.js", "main.js"]);
        assert_eq!(defined("x/one.js"), ["x/b.js", "x/one.js"]);
        assert_eq!(defined("x/two.js"), ["x/two.js"]);
        assert!(bundles["x/one.js"].contains("const c = $modules['x/b.js'].b;"));
        assert!(bundles["x/two.js"].ends_with("export const { two } = $modules['x/two.js'];\n"));
    }

    #[test]
    fn a_form_that_is_not_known_is_refused_with_its_cause() {
        for (source, cause) in [
            ("export default 1;", "only named exports"),
            ("export * from './a.js';", "only named exports"),
            ("export const [a, b] = pair;", "one name"),
            ("import a from './a.js';", "only named imports"),
            ("import { a } from 'package';", "no relative path"),
            ("import { a } from './a.js';", "a.js is missing"),
            ("import './main.js';", "imports itself"),
            ("import(name);", "does not spell out"),
        ] {
            let error = format!("{:#}", linked(&[("main.js", source)]).unwrap_err());
            assert!(error.contains(cause), "{source}: {error}");
        }
    }
}
