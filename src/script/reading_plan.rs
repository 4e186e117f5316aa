//! Writes the Luau that reads a decision for one learned player.
//!
//! Code with its keys and slots written out reads a state in about half the time that a walk of the layout takes.
//! The chunk gives a table with a function for each of `state`, `scores` and `move` that is read, and lists of the
//! features. A function writes its slots and values into `out` from byte `at`, and gives the byte after.

use lab_engine::{Observation, Value};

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
    let signature = "(out: buffer, at: number, v0, seat: number, players: number, cards, state): number";
    writer.line(&format!("local function member{signature}"));
    definition.get("member").into_iter().for_each(|part| writer.part(part, 0));
    writer.line("return at end\nreturn {");
    for (name, owner) in [("state", position), ("scores", position), ("move", of_move)] {
        if let Some(part) = field(owner, name) {
            writer.line(&format!("{name} = function{signature}"));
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
    format!("--!native\nlocal lookups = {{ {} }}\n{}}}", writer.lookups.join(",\n"), writer.code)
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
            let lookup = self.lookup(pairs(part, "names"));
            self.line(&format!("local slot = {lookup}[{value}]"));
            self.slot_value("slot", "slot", "1");
        }
        if let Some(slot) = part.get("number") {
            self.slot_value(&format!("type({value}) == \"number\""), &slot.to_string(), &value);
        }
        if let Some(card) = part.get("card") {
            self.nested(&format!("cards[{value}]"), card, depth);
        }
        if let Some(slot) = part.get("member") {
            let mark = Observation::MEMBER.slot.to_string();
            self.slot_value("true", &mark, "0");
            self.slot_value("true", &slot.to_string(), "1");
            self.line(&format!("at = member(out, at, cards[{value}] or {value}, seat, players, cards)"));
            self.slot_value("true", &mark, "0");
        }
        if let Some(in_state) = part.get("points_into") {
            self.line(&format!("if {value} ~= nil then local pointer = {value}"));
            self.nested("state", in_state, depth);
            self.line("end");
        }
        if part.entries().any(|(key, _)| !["names", "number", "card", "member", "points_into"].contains(&key)) {
            self.line(&format!("if type({value}) == \"table\" then"));
            self.table(part, depth);
            self.line("end");
        }
    }

    /// A table from these keys to their values.
    fn lookup<'a>(&mut self, pairs: impl Iterator<Item = (&'a Value, &'a Value)>) -> String {
        let entries = pairs.map(|(name, number)| format!("[{}] = {number}", literal(name)));
        self.lookups.push(format!("{{ {} }}", entries.collect::<Vec<_>>().join(", ")));
        format!("lookups[{}]", self.lookups.len())
    }

    /// One layer of the grid in `table`.
    fn layer(&mut self, layer: &Value, table: &str) {
        let number = |key| layer.get(key).and_then(Value::as_int).unwrap_or(0);
        let (width, height, lookup) = (number("width"), number("height"), self.lookup(pairs(layer, "codes")));
        let is_nested = layer.get("is_nested") == Some(&Value::Bool(true));
        let (row, start) = if is_nested { (format!("{table}[y + 1]"), "0") } else { (table.to_owned(), "first") };
        self.line(&format!("for y = 0, {height} - 1 do local row, first, codes = {row}, y * {width}, {lookup}"));
        self.line(&format!(
            "for x = 1, if type(row) == \"table\" then {width} else 0 do local cell = row[{start} + x]"
        ));
        if let Some(field) = layer.get("field") {
            self.line(&format!("cell = if type(cell) == \"table\" then cell[{}] else nil", literal(field)));
        }
        self.line("local code = codes[cell]");
        let value = format!("(first + x - 1) * {} + code", Observation::CODES_OF_A_CELL);
        self.slot_value("code", &number("slot").to_string(), &value);
        self.line("end end");
    }

    fn table(&mut self, part: &Value, depth: usize) {
        let table = format!("v{depth}");
        for (key, inner) in pairs(part, "fields") {
            self.entry(&literal(key), inner, depth);
        }
        for (steps, inner) in part.get("seats").map_or(&[][..], Value::items).iter().enumerate() {
            self.entry(&format!("(seat + {steps} - 1) % players + 1"), inner, depth);
        }
        for layer in part.get("layers").map_or(&[][..], Value::items) {
            self.layer(layer, &table);
        }
        if let Some(pointed) = part.get("pointed") {
            self.entry("pointer", pointed, depth);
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
        self.nested(&format!("v{depth}[{key}]"), part, depth);
    }

    fn nested(&mut self, value: &str, part: &Value, depth: usize) {
        self.line(&format!("do local v{} = {value}", depth + 1));
        self.part(part, depth + 1);
        self.line("end");
    }
}
