//! Cuts a module in two. The second imports what it needs from the first, and puts its functions into their table.

use std::collections::{BTreeMap, BTreeSet};
use std::convert::Infallible;

use anyhow::{Context, Result, bail};
use wasm_encoder::reencode::{Error, Reencode, RoundtripReencoder};
use wasm_encoder::{
    CodeSection, ConstExpr, ElementSection, Elements, EntityType, ExportKind, ExportSection, Function, FunctionSection,
    ImportSection, Module, RawSection,
};
use wasmparser::{ElementItems, ElementKind, ExternalKind, FunctionBody, Operator, Parser, Payload, TypeRef};

/// The name under which the app gives the first part's exports to the second.
const FIRST: &str = "primary";

#[derive(Default)]
struct Whole<'a> {
    /// The type of each function, imported ones first.
    types: Vec<u32>,
    bodies: BTreeMap<u32, FunctionBody<'a>>,
    exported: Vec<u32>,
    /// Tables, memories and globals, each kind in its own order.
    shared: Vec<(ExportKind, u32, EntityType)>,
    /// Table, slot and function.
    slots: Vec<(u32, i32, u32)>,
}

/// Moves the functions in `wanted`, except any that the first part exports or calls directly.
pub fn cut(module: &[u8], wanted: BTreeSet<u32>) -> Result<(Vec<u8>, Vec<u8>)> {
    let whole = Whole::read(module)?;
    let mut moved = wanted;
    moved.retain(|function| whole.bodies.contains_key(function));
    let mut staying: Vec<u32> = whole.bodies.keys().filter(|function| !moved.contains(function)).copied().collect();
    staying.extend(whole.exported.iter().filter(|function| moved.remove(function)));
    while let Some(function) = staying.pop() {
        staying.extend(whole.callees(function)?.into_iter().filter(|callee| moved.remove(callee)));
    }
    let mut borrowed = BTreeSet::new();
    for function in &moved {
        borrowed.extend(whole.callees(*function)?.into_iter().filter(|callee| !moved.contains(callee)));
    }
    let functions =
        borrowed.iter().map(|index| (ExportKind::Func, *index, EntityType::Function(whole.types[*index as usize])));
    let lent: Vec<_> = functions.chain(whole.shared.iter().copied()).collect();
    let numbers = Renumber(borrowed.iter().chain(&moved).copied().zip(0..).collect());
    Ok((first(module, &whole, &moved, &lent)?, second(module, &whole, &moved, &lent, numbers)?))
}

type Lent = [(ExportKind, u32, EntityType)];

/// A moved function leaves a trap behind, which keeps every index as it was. wasm-opt then folds the traps together.
fn first(module: &[u8], whole: &Whole, moved: &BTreeSet<u32>, lent: &Lent) -> Result<Vec<u8>> {
    let mut trap = Function::new([]);
    trap.instructions().unreachable().end();
    let mut first = Module::new();
    for payload in Parser::new(0).parse_all(module) {
        match payload? {
            Payload::ExportSection(own) => {
                let mut exports = ExportSection::new();
                RoundtripReencoder.parse_export_section(&mut exports, own)?;
                for (number, (kind, index, _)) in lent.iter().enumerate() {
                    exports.export(&number.to_string(), *kind, *index);
                }
                first.section(&exports);
            }
            Payload::CodeSectionStart { .. } => {
                let mut code = CodeSection::new();
                for (function, body) in &whole.bodies {
                    if moved.contains(function) {
                        code.function(&trap)
                    } else {
                        code.raw(body.as_bytes())
                    };
                }
                first.section(&code);
            }
            Payload::CustomSection(section) if section.name() != "target_features" => {}
            other => _ = other.as_section().map(|(id, range)| first.section(&RawSection { id, data: &module[range] })),
        }
    }
    Ok(first.finish())
}

fn second(module: &[u8], whole: &Whole, moved: &BTreeSet<u32>, lent: &Lent, mut numbers: Renumber) -> Result<Vec<u8>> {
    let (mut imports, mut functions) = (ImportSection::new(), FunctionSection::new());
    let (mut elements, mut code) = (ElementSection::new(), CodeSection::new());
    for (number, (_, _, entity)) in lent.iter().enumerate() {
        imports.import(FIRST, &number.to_string(), *entity);
    }
    for function in moved {
        functions.function(whole.types[*function as usize]);
        numbers.parse_function_body(&mut code, whole.bodies[function].clone())?;
    }
    let slots: Vec<_> = whole.slots.iter().filter(|(_, _, function)| moved.contains(function)).collect();
    for run in slots.chunk_by(|one, next| (one.0, one.1 + 1) == (next.0, next.1)) {
        let content = run.iter().map(|(_, _, function)| numbers.0[function]).collect();
        elements.active(Some(run[0].0), &ConstExpr::i32_const(run[0].1), Elements::Functions(content));
    }
    let mut second = Module::new();
    for payload in Parser::new(0).parse_all(module) {
        let payload = payload?;
        let Some((id, range)) = payload.as_section() else { continue };
        let copy = RawSection { id, data: &module[range] };
        match payload {
            Payload::TypeSection(_) => {
                second.section(&copy).section(&imports).section(&functions).section(&elements).section(&code)
            }
            Payload::CustomSection(section) if section.name() == "target_features" => second.section(&copy),
            _ => continue,
        };
    }
    Ok(second.finish())
}

/// Each function's index in the second part, by its index in the whole.
struct Renumber(BTreeMap<u32, u32>);

impl Reencode for Renumber {
    type Error = Infallible;

    fn function_index(&mut self, function: u32) -> Result<u32, Error> {
        Ok(self.0[&function])
    }
}

impl<'a> Whole<'a> {
    fn read(module: &'a [u8]) -> Result<Self> {
        let mut whole = Self::default();
        let mut next_body = 0;
        for payload in Parser::new(0).parse_all(module) {
            match payload? {
                Payload::ImportSection(imports) => {
                    for import in imports.into_imports() {
                        let TypeRef::Func(of_type) = import?.ty else {
                            bail!("the module imports more than functions")
                        };
                        whole.types.push(of_type);
                        next_body += 1;
                    }
                }
                Payload::FunctionSection(types) => {
                    whole.types.extend(types.into_iter().collect::<Result<Vec<_>, _>>()?)
                }
                Payload::TableSection(tables) => {
                    for (table, index) in tables.into_iter().zip(0..) {
                        whole.shared.push((ExportKind::Table, index, RoundtripReencoder.table_type(table?.ty)?.into()));
                    }
                }
                Payload::MemorySection(memories) => {
                    for (memory, index) in memories.into_iter().zip(0..) {
                        whole.shared.push((ExportKind::Memory, index, RoundtripReencoder.memory_type(memory?)?.into()));
                    }
                }
                Payload::GlobalSection(globals) => {
                    for (global, index) in globals.into_iter().zip(0..) {
                        whole.shared.push((
                            ExportKind::Global,
                            index,
                            RoundtripReencoder.global_type(global?.ty)?.into(),
                        ));
                    }
                }
                Payload::ExportSection(exports) => {
                    for export in exports {
                        let export = export?;
                        whole.exported.extend((export.kind == ExternalKind::Func).then_some(export.index));
                    }
                }
                Payload::ElementSection(segments) => {
                    for segment in segments {
                        whole.read_slots(segment?).context("a table is filled in a way that is not known here")?;
                    }
                }
                Payload::CodeSectionEntry(body) => {
                    whole.bodies.insert(next_body, body);
                    next_body += 1;
                }
                _ => {}
            }
        }
        Ok(whole)
    }

    fn read_slots(&mut self, segment: wasmparser::Element) -> Option<()> {
        let ElementKind::Active { table_index, offset_expr } = segment.kind else { return None };
        let ElementItems::Functions(functions) = segment.items else { return None };
        let Operator::I32Const { value: start } = offset_expr.get_operators_reader().read().ok()? else { return None };
        for (function, slot) in functions.into_iter().zip(start..) {
            self.slots.push((table_index.unwrap_or(0), slot, function.ok()?));
        }
        Some(())
    }

    fn callees(&self, function: u32) -> Result<Vec<u32>> {
        let mut callees = Vec::new();
        for operator in self.bodies[&function].get_operators_reader()? {
            if let Operator::Call { function_index }
            | Operator::ReturnCall { function_index }
            | Operator::RefFunc { function_index } = operator?
            {
                callees.push(function_index);
            }
        }
        Ok(callees)
    }
}
