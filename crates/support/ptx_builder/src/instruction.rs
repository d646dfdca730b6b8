//! One PTX instruction, and telling the compiler's own from inline assembly.

/// An opcode with its modifiers, such as `atom.global.add.f64`, and its operands.
#[derive(Clone, Copy)]
pub(crate) struct Instruction<'a> {
    pub(crate) opcode: &'a str,
    operands: &'a str,
}

impl<'a> Instruction<'a> {
    /// `None` for a directive, a label or a blank. Braces and a predicate before the opcode are skipped.
    pub(crate) fn parse(statement: &'a str) -> Option<Self> {
        let is_padding = |c: char| c.is_whitespace() || c == '{' || c == '}';
        let mut rest = statement.trim_start_matches(is_padding).trim_end_matches(';');
        if rest.starts_with('@') {
            rest = rest.split_once(char::is_whitespace)?.1.trim_start();
        }
        let (opcode, operands) = rest.split_once(char::is_whitespace).unwrap_or((rest, ""));
        let is_opcode = opcode.starts_with(|c: char| c.is_ascii_lowercase());
        is_opcode.then_some(Self { opcode, operands })
    }

    /// The opcode without its modifiers, such as `atom`.
    pub(crate) fn name(&self) -> &'a str {
        self.opcode.split('.').next().unwrap_or_default()
    }

    /// Whether `part` is the name or one of the modifiers.
    pub(crate) fn has(&self, part: &str) -> bool {
        self.opcode.split('.').any(|own| own == part)
    }

    /// The operands, with the destination first.
    pub(crate) fn operands(&self) -> Vec<&'a str> {
        self.operands.split(',').map(str::trim).collect()
    }

    /// The parts of the first operand, which can be a vector `{a, b}` or a pair `value|flag`.
    pub(crate) fn destinations(&self) -> impl Iterator<Item = &'a str> {
        let (operands, end) = match self.operands.trim_start().strip_prefix('{') {
            Some(vector) => (vector, '}'),
            None => (self.operands, ','),
        };
        let first = operands.split(end).next().unwrap_or_default();
        first.split([',', '|']).map(str::trim)
    }

    /// For a call, the function or the register that holds its address.
    pub(crate) fn callee(&self) -> Option<&'a str> {
        if self.name() != "call" {
            return None;
        }
        self.operands().into_iter().find(|operand| !operand.starts_with('('))
    }
}

/// A line without its comment and the space around it.
pub(crate) fn code(line: &str) -> &str {
    line.split_once("//").map_or(line, |(code, _)| code).trim()
}

/// Each line of a function, with its instruction if the compiler chose that.
pub(crate) fn compiled_lines(body: &str) -> impl Iterator<Item = (&str, Option<Instruction<'_>>)> {
    let mut is_inline_assembly = false;
    body.split_inclusive('\n').map(move |line| {
        match line.trim() {
            "// begin inline asm" => is_inline_assembly = true,
            "// end inline asm" => is_inline_assembly = false,
            _ => {}
        }
        (line, Instruction::parse(code(line)).filter(|_| !is_inline_assembly))
    })
}

/// Replaces each of the compiler's instructions for which `replacement` has a text.
pub(crate) fn rewrite(
    body: &str,
    replacement: impl Fn(Instruction<'_>) -> Option<String>,
) -> String {
    let mut text = String::new();
    for (line, instruction) in compiled_lines(body) {
        text += instruction.and_then(&replacement).as_deref().unwrap_or(line);
    }
    text
}
