//! Writes the Luau that reads a decision for one learned player.
//!
//! Code with its keys and slots written out reads a state in about half the time that a walk of the layout takes.
//! The chunk gives a table with a function for each of `state`, `scores` and `move` that is read, and lists of the
//! features. A function writes its slots and values into `out` from byte `at`, and gives the byte after.

use lab_engine::Value;

#[derive(Default)]
struct CodeWriter {
    code: String,
    /// For each part that tells names apart, a table from a name to its slot.
    lookups: Vec<String>,
}

/// Any text, as Luau. No character of a user's is written as it stands, unless it is a letter or a digit.
fn literal(value: &Value) -> String {
    let Value::Text(text) = value else { return value.to_string() };
    let escaped =
        |byte: u8| if byte.is_ascii_alphanumeric() { char::from(byte).to_string() } else { format!("\\{byte:03}") };
    format!("\"{}\"", text.bytes().map(escaped).collect::<String>())
}

/// The keys and the values of a list of pairs in a definition.
fn pairs<'a>(part: &'a Value, list: &str) -> impl Iterator<Item = (&'a Value, &'a Value)> + use<'a> {
    let pairs = part.get(list).map_or(&[][..], Value::items).iter();
    pairs.filter_map(|pair| if let [key, value] = pair.items() { Some((key, value)) } else { None })
}

fn field<'a>(part: Option<&'a Value>, name: &str) -> Option<&'a Value> {
    pairs(part?, "fields").find(|(key, _)| key.as_text() == Some(name)).map(|(_, inner)| inner)
}

/// `definition` is that of a `ReadingPlan`.
pub(crate) fn source(definition: &Value) -> String {
    let position = definition.get("position");
    let of_move = definition.get("move");
    let mut writer = CodeWriter::default();
    for (name, owner) in [("state", position), ("scores", position), ("move", of_move)] {
        if let Some(part) = field(owner, name) {
            writer.line(&format!("{name} = function(out: buffer, at: number, v0, seat: number, players: number)"));
            writer.part(part, 0);
            writer.line("return at end,");
        }
    }
    for (name, owner) in [("features", position), ("move_features", of_move)] {
        let features = field(owner, "features").into_iter().flat_map(|part| pairs(part, "fields"));
        let entry = |(name, part): (&Value, &Value)| {
            Some(format!("{{ name = {}, slot = {} }}", literal(name), part.get("number")?))
        };
        writer.line(&format!("{name} = {{ {} }},", features.filter_map(entry).collect::<Vec<_>>().join(", ")));
    }
    format!("--!native\nlocal lookups = {{ {} }}\nreturn {{\n{}}}", writer.lookups.join(",\n"), writer.code)
}

impl CodeWriter {
    fn line(&mut self, line: &str) {
        self.code.extend([line, "\n"]);
    }

    fn slot_value(&mut self, condition: &str, slot: &str, value: &str) {
        self.line(&format!(
            "if {condition} then buffer.writeu32(out, at, {slot}) buffer.writef32(out, at + 4, {value}) at += 8 end"
        ));
    }

    /// Reads the local `vDEPTH`.
    fn part(&mut self, part: &Value, depth: usize) {
        let value = format!("v{depth}");
        if part.get("names").is_some() {
            let entries = pairs(part, "names").map(|(name, slot)| format!("[{}] = {slot}", literal(name)));
            self.lookups.push(format!("{{ {} }}", entries.collect::<Vec<_>>().join(", ")));
            self.line(&format!("local slot = lookups[{}][{value}]", self.lookups.len()));
            self.slot_value("slot", "slot", "1");
        }
        if let Some(slot) = part.get("number") {
            self.slot_value(&format!("type({value}) == \"number\""), &slot.to_string(), &value);
        }
        if part.entries().any(|(key, _)| key != "names" && key != "number") {
            self.line(&format!("if type({value}) == \"table\" then"));
            self.table(part, depth);
            self.line("end");
        }
    }

    fn table(&mut self, part: &Value, depth: usize) {
        let table = format!("v{depth}");
        for (key, inner) in pairs(part, "fields") {
            self.entry(&literal(key), inner, depth);
        }
        for (steps, inner) in part.get("seats").map_or(&[][..], Value::items).iter().enumerate() {
            self.entry(&format!("(seat + {steps} - 1) % players + 1"), inner, depth);
        }
        if let Some(items) = part.get("items") {
            self.line(&format!("for index = 1, #{table} do"));
            self.entry("index", items, depth);
            self.line("end");
        }
        if let Some(last) = part.get("last") {
            self.entry(&format!("#{table}"), last, depth);
        }
        for (steps, inner) in (1..).zip(part.get("before_last").map_or(&[][..], Value::items)) {
            self.entry(&format!("#{table} - {steps}"), inner, depth);
        }
        if let Some(slot) = part.get("length") {
            self.slot_value("true", &slot.to_string(), &format!("#{table}"));
        }
    }

    fn entry(&mut self, key: &str, part: &Value, depth: usize) {
        self.line(&format!("do local v{} = v{depth}[{key}]", depth + 1));
        self.part(part, depth + 1);
        self.line("end");
    }
}
