//! Taking from an ONNX graph the nodes up to the first that a trunk cannot run.

use std::collections::HashMap;

use rten_onnx::onnx::{AttributeProto, DataType, ModelProto, NodeProto, TensorProto};

use super::convolution::{Activation, Convolution, Window};
use super::layer::Layer;
use super::{Backbone, Step};

/// How exporters spell a GELU.
const GELU: [&str; 5] = ["Div", "Erf", "Add", "Mul", "Mul"];
const MAX_WINDOW: usize = 16;

struct Importer<'a> {
    constants: HashMap<&'a str, &'a TensorProto>,
    /// The number of the result that each name stands for.
    results: HashMap<&'a str, usize>,
    steps: Vec<Step>,
}

fn kind(node: &NodeProto) -> &str {
    node.op_type.as_deref().unwrap_or_default()
}

fn attribute<'a>(node: &'a NodeProto, name: &str) -> Option<&'a AttributeProto> {
    node.attribute.iter().find(|attribute| attribute.name.as_deref() == Some(name))
}

fn counts<const N: usize>(numbers: &[i64]) -> Option<[usize; N]> {
    numbers
        .iter()
        .map(|number| u16::try_from(*number).ok().map(usize::from))
        .collect::<Option<Vec<_>>>()?
        .try_into()
        .ok()
}

fn window(node: &NodeProto, size: [usize; 2]) -> Option<Window> {
    let stride = attribute(node, "strides").map_or(Some([1; 2]), |strides| counts(&strides.ints))?;
    let [top, left, bottom, right] = match attribute(node, "auto_pad").and_then(|padding| padding.s.as_deref()) {
        None | Some("NOTSET") => attribute(node, "pads").map_or(Some([0; 4]), |pads| counts(&pads.ints))?,
        Some("SAME_UPPER") if stride == [1; 2] => {
            [size.map(|side| side.saturating_sub(1) / 2), size.map(|side| side / 2)].concat().try_into().ok()?
        }
        Some(_) => return None,
    };
    let is_plain = attribute(node, "dilations").is_none_or(|dilations| dilations.ints == [1, 1])
        && attribute(node, "ceil_mode").is_none_or(|mode| mode.i == Some(0))
        && size.iter().chain(&stride).all(|side| (1..=MAX_WINDOW).contains(side))
        && top.max(left).max(bottom).max(right) <= MAX_WINDOW;
    is_plain.then_some(Window { size, stride, before: [top, left], after: [bottom, right] })
}

impl Backbone {
    /// It goes by the kinds of nodes and trusts their wiring, so its result must be compared with the network's own.
    pub fn import(model: &ModelProto) -> Option<Self> {
        let graph = model.graph.as_ref()?;
        let stored = graph.initializer.iter().filter_map(|tensor| Some((tensor.name.as_deref()?, tensor)));
        let inline =
            graph.node.iter().filter_map(|node| Some((&**node.output.first()?, attribute(node, "value")?.t.as_ref()?)));
        let results = HashMap::from([(graph.input.first()?.name.as_deref()?, 0)]);
        let mut importer = Importer { constants: stored.chain(inline).collect(), results, steps: Vec::new() };
        let nodes: Vec<&NodeProto> = graph.node.iter().filter(|node| kind(node) != "Constant").collect();
        let (mut rest, mut output) = (&nodes[..], None);
        while let Some((taken, result)) = importer.take(rest) {
            let last = rest[taken - 1];
            importer.results.insert(last.output.first()?, result);
            output = if kind(last) == "Identity" { output } else { last.output.first() };
            rest = &rest[taken..];
        }
        Some(Self { steps: importer.steps, output: output?.clone() })
    }
}

impl Importer<'_> {
    fn floats(&self, name: Option<&String>) -> Option<(&[i64], Vec<f32>)> {
        let tensor = self.constants.get(&**name?).filter(|tensor| tensor.data_type == Some(DataType::FLOAT))?;
        let raw = |bytes: &[u8]| bytes.as_chunks().0.iter().map(|bytes| f32::from_le_bytes(*bytes)).collect();
        Some((
            &tensor.dims,
            tensor.raw_data.as_ref().map_or_else(|| tensor.float_data.clone(), |bytes| raw(&bytes.borrow())),
        ))
    }

    /// How many of the nodes it has taken, and the number of their result.
    fn take(&mut self, nodes: &[&NodeProto]) -> Option<(usize, usize)> {
        let node = *nodes.first()?;
        let inputs: Vec<usize> = node.input.iter().filter_map(|name| self.results.get(&**name).copied()).collect();
        let (first, are_all_known) = (*inputs.first()?, inputs.len() == node.input.len());
        let number = |name: &str, usual: f32| attribute(node, name).and_then(|attribute| attribute.f).unwrap_or(usual);
        let text = |name: &str| attribute(node, name).and_then(|attribute| attribute.s.as_deref());
        let layer = match kind(node) {
            "Identity" => return Some((1, first)),
            "Relu" => return self.activate(first, 1, Activation::Ramp { factor: 1.0, offset: 0.0, most: f32::MAX }),
            "HardSigmoid" => {
                return self.activate(
                    first,
                    1,
                    Activation::Ramp { factor: number("alpha", 0.2), offset: number("beta", 0.5), most: 1.0 },
                );
            }
            "Div" if nodes.iter().map(|node| kind(node)).take(GELU.len()).eq(GELU) => {
                return self.activate(first, GELU.len(), Activation::Gelu);
            }
            "Add" if !are_all_known => {
                let bias = self.floats(node.input.last())?.1;
                add_bias(self.open_convolution(first)?, &bias)?;
                return Some((1, first));
            }
            "Conv" => Layer::Convolve(self.convolution(node)?),
            "MaxPool" => Layer::MaxPool(window(node, counts(&attribute(node, "kernel_shape")?.ints)?)?),
            "GlobalAveragePool" => Layer::Mean,
            "ReduceMean" if attribute(node, "axes")?.ints == [2, 3] => Layer::Mean,
            "Resize" if text("mode") == Some("nearest") => match self.floats(node.input.last())?.1[..] {
                [1.0, 1.0, down, across] => {
                    Layer::Enlarge([down, across].map(|times| (times as usize).min(MAX_WINDOW)))
                }
                _ => return None,
            },
            "Concat" if are_all_known && attribute(node, "axis")?.i == Some(1) => Layer::Concat,
            "Add" => Layer::Add,
            "Mul" if are_all_known => Layer::Scale,
            _ => return None,
        };
        self.steps.push(Step { layer, inputs });
        Some((1, self.steps.len()))
    }

    fn convolution(&self, node: &NodeProto) -> Option<Convolution> {
        let (shape, weights) = self.floats(node.input.get(1))?;
        let [outputs, inputs, height, width] = counts(shape).filter(|shape| !shape.contains(&0))?;
        let groups = attribute(node, "group")
            .map_or(Some(1), |groups| groups.i?.try_into().ok())
            .filter(|groups| *groups > 0)?;
        let mut convolution = Convolution::new(window(node, [height, width])?, [outputs, inputs], groups, &weights)?;
        if node.input.len() > 2 {
            add_bias(&mut convolution, &self.floats(node.input.get(2))?.1)?;
        }
        Some(convolution)
    }

    /// The convolution that has this result, if it is the last step and has no activation yet.
    fn open_convolution(&mut self, result: usize) -> Option<&mut Convolution> {
        let is_last = result == self.steps.len();
        match &mut self.steps.last_mut()?.layer {
            Layer::Convolve(convolution) if is_last && convolution.activation.is_none() => Some(convolution),
            _ => None,
        }
    }

    fn activate(&mut self, result: usize, nodes: usize, activation: Activation) -> Option<(usize, usize)> {
        self.open_convolution(result)?.activation = Some(activation);
        Some((nodes, result))
    }
}

fn add_bias(convolution: &mut Convolution, bias: &[f32]) -> Option<()> {
    (bias.len() == convolution.outputs)
        .then(|| convolution.bias.iter_mut().zip(bias).for_each(|(sum, more)| *sum += more))
}
