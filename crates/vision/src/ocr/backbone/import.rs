//! Taking from an ONNX graph the nodes up to the first that a trunk cannot run.

use std::collections::HashMap;

use rten_onnx::onnx::{AttributeProto, DataType, ModelProto, NodeProto, TensorProto};
use rten_simd::SimdOp;

use super::activation::{Activation, Ramp};
use super::convolution::Convolution;
use super::layer::Layer;
use super::window::Window;
use super::{Backbone, Step, Tensor};

/// How exporters spell a GELU.
const GELU: [&str; 5] = ["Div", "Erf", "Add", "Mul", "Mul"];
const CLASSIFIER: [&str; 4] = ["Transpose", "MatMul", "Add", "Softmax"];
/// The weights of two fused convolutions must stay in the cache together.
const MAX_FUSED_WEIGHTS: usize = 100_000;
const MAX_WINDOW: usize = 16;

struct Importer<'a> {
    constants: HashMap<&'a str, &'a TensorProto>,
    /// The number of the result that each name stands for.
    results: HashMap<&'a str, usize>,
    steps: Vec<Step>,
    /// How often the last result is still to be spread. What follows a transposed convolution works on single
    /// pixels, so it can come first.
    spreads: usize,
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
        let (mut importer, nodes) = Importer::new(model)?;
        let (mut rest, mut output) = (&nodes[..], None);
        while let Some((taken, result)) = importer.take(rest) {
            let last = rest[taken - 1];
            importer.results.insert(last.output.first()?, result);
            output = if kind(last) == "Identity" { output } else { last.output.first() };
            rest = &rest[taken..];
        }
        let mut steps = importer.steps;
        (0..importer.spreads).for_each(|_| steps.push(Step { layer: Layer::Spread, inputs: vec![steps.len()] }));
        Some(Self { steps: fused(steps), output: output?.clone() })
    }
}

/// Makes one step of each convolution and the one that narrows its result, if nothing else needs that.
fn fused(steps: Vec<Step>) -> Vec<Step> {
    let uses: Vec<usize> = steps.iter().flat_map(|step| step.inputs.clone()).collect();
    let (mut fused, mut numbers) = (Vec::<Step>::new(), vec![0]);
    for (index, Step { layer, inputs }) in steps.into_iter().enumerate() {
        let is_only_user = inputs == [index] && uses.iter().filter(|used| **used == index).count() == 1;
        match (layer, fused.last_mut().map(|last| &mut last.layer)) {
            (Layer::Convolve(next), Some(Layer::Convolve(last @ Convolution { then: None, .. })))
                if is_only_user
                    && next.is_pointwise()
                    && next.bias.len() < next.inputs
                    && next.bias.len() * next.inputs <= MAX_FUSED_WEIGHTS =>
            {
                last.then = Some(Box::new(next));
            }
            (layer, _) => fused.push(Step { layer, inputs: inputs.iter().map(|input| numbers[*input]).collect() }),
        }
        numbers.push(fused.len());
    }
    fused
}

/// The end of a network that gives each step of a line a probability for each class.
pub struct Classifier {
    scores: Convolution,
    /// What the file calls the features that it takes.
    pub input: String,
}

impl Classifier {
    pub fn import(model: &ModelProto) -> Option<Self> {
        let (importer, mut nodes) = Importer::new(model)?;
        nodes.retain(|node| kind(node) != "Identity");
        let [turn, product, sum, _] = nodes.last_chunk().filter(|last| last.map(kind) == CLASSIFIER).copied()?;
        let (shape, weights) = importer.floats(product.input.get(1))?;
        let [features, classes] = counts(shape).filter(|shape| !shape.contains(&0))?;
        let mut scores = Convolution::new(Window::ONE_PIXEL, [classes, features], 1, &transposed(&weights, classes))?;
        add_bias(&mut scores, &importer.floats(sum.input.last())?.1)?;
        Some(Self { scores, input: turn.input.first()?.clone() })
    }

    /// `features` has a row for each of them. The result has a pixel for each step.
    pub fn run(&self, features: &[f32]) -> Tensor {
        let (channels, classes) = (self.scores.inputs, self.scores.bias.len());
        let width = features.len() / channels;
        let mut output = Tensor { height: 1, width, channels: classes, values: vec![0.0; width * classes] };
        self.scores.run(&Tensor { height: 1, width, channels, values: transposed(features, width) }, &mut output);
        for scores in output.values.chunks_exact_mut(classes) {
            rten_vecmath::Softmax::new_mut(scores).dispatch();
        }
        output
    }
}

/// Column by column.
fn transposed(rows: &[f32], width: usize) -> Vec<f32> {
    let mut columns = Vec::with_capacity(rows.len());
    (0..width).for_each(|x| columns.extend(rows.iter().skip(x).step_by(width)));
    columns
}

impl<'a> Importer<'a> {
    /// With the nodes that compute something.
    fn new(model: &'a ModelProto) -> Option<(Self, Vec<&'a NodeProto>)> {
        let graph = model.graph.as_ref()?;
        let stored = graph.initializer.iter().filter_map(|tensor| Some((tensor.name.as_deref()?, tensor)));
        let inline =
            graph.node.iter().filter_map(|node| Some((&**node.output.first()?, attribute(node, "value")?.t.as_ref()?)));
        let results = HashMap::from([(graph.input.first()?.name.as_deref()?, 0)]);
        let importer = Self { constants: stored.chain(inline).collect(), results, steps: Vec::new(), spreads: 0 };
        Some((importer, graph.node.iter().filter(|node| kind(node) != "Constant").collect()))
    }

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
        let ramp = |factor: f32, offset: f32, most: f32| Activation::Ramp(Ramp { factor, offset, most });
        let layer = match kind(node) {
            "Identity" => return Some((1, first)),
            "Relu" => return self.activate(first, 1, ramp(1.0, 0.0, f32::MAX)),
            "HardSigmoid" => return self.activate(first, 1, ramp(number("alpha", 0.2), number("beta", 0.5), 1.0)),
            "Sigmoid" => return self.activate(first, 1, Activation::Sigmoid),
            "Div" if nodes.iter().map(|node| kind(node)).take(GELU.len()).eq(GELU) => {
                return self.activate(first, GELU.len(), Activation::Gelu);
            }
            "Add" if !are_all_known => {
                let bias = self.floats(node.input.last())?.1;
                add_bias(self.open_convolution(first)?, &bias)?;
                return Some((1, first));
            }
            "ConvTranspose" => Layer::Convolve(self.transposed_convolution(node)?),
            _ if self.spreads > 0 => return None,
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

    /// One that makes two pixels down and two across of each. They stay side by side until they are spread.
    fn transposed_convolution(&mut self, node: &NodeProto) -> Option<Convolution> {
        let (shape, weights) = self.floats(node.input.get(1))?;
        let [inputs, outputs, 2, 2] = counts(shape).filter(|shape| !shape.contains(&0))? else { return None };
        if node.input.len() > 2 || window(node, [2; 2])?.stride != [2; 2] {
            return None;
        }
        let by_place: Vec<f32> = weights.chunks_exact(4 * outputs).flat_map(|own| transposed(own, 4)).collect();
        let convolution =
            Convolution::new(Window::ONE_PIXEL, [4 * outputs, inputs], 1, &transposed(&by_place, 4 * outputs))?;
        self.spreads += 1;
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

/// It repeats for pixels that stand side by side.
fn add_bias(convolution: &mut Convolution, bias: &[f32]) -> Option<()> {
    (convolution.bias.len().is_multiple_of(bias.len()))
        .then(|| convolution.bias.iter_mut().zip(bias.iter().cycle()).for_each(|(sum, more)| *sum += more))
}
