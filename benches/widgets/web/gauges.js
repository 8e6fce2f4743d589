// Each drawer draws a dial without a readout, and returns a function that asks the library for [value, low, high].

function numbersOf({ low, high, step }) {
  return Array.from({ length: (high - low) / step + 1 }, (_, at) => low + at * step);
}

function canvasGauge(holder, dial, dark) {
  const night = { colorPlate: "#222", colorNumbers: "#eee", colorMajorTicks: "#f5f5f5", colorMinorTicks: "#ddd" };
  const gauge = new RadialGauge({
    renderTo: holder.appendChild(document.createElement("canvas")),
    width: 256, height: 256, valueBox: false, animation: false, minorTicks: 4,
    minValue: dial.low, maxValue: dial.high, value: dial.value, majorTicks: numbersOf(dial).map(String),
    ticksAngle: dial.sweep, startAngle: (360 - dial.sweep) / 2,
    highlights: [{ from: dial.high - dial.step, to: dial.high, color: "rgba(200, 50, 50, .75)" }],
    ...(dark ? night : {}),
  }).draw();
  return () => [gauge.value, gauge.options.minValue, gauge.options.maxValue];
}

function echartsGauge(holder, dial, dark, more) {
  const chart = echarts.init(holder.appendChild(document.createElement("div")), null, { width: 360, height: 256 });
  chart.setOption({
    animation: false,
    series: [{
      type: "gauge", radius: "96%", detail: { show: false }, data: [{ value: dial.value }],
      min: dial.low, max: dial.high, splitNumber: (dial.high - dial.low) / dial.step,
      startAngle: 90 + dial.sweep / 2, endAngle: 90 - dial.sweep / 2,
      ...(dark ? { axisLabel: { color: "#ccc" }, axisLine: { lineStyle: { color: [[1, "#3a3d46"]] } } } : {}),
      ...more,
    }],
  });
  return () => {
    const [{ data, min, max }] = chart.getOption().series;
    return [data[0].value, min, max];
  };
}

function gaugeJs(holder, dial) {
  const canvas = Object.assign(holder.appendChild(document.createElement("canvas")), { width: 360, height: 220 });
  const gauge = new Gauge(canvas).setOptions({
    angle: (180 - Math.min(dial.sweep, 240)) / 360, lineWidth: 0.2, radiusScale: 0.85,
    pointer: { length: 0.55, strokeWidth: 0.035 },
    staticLabels: { font: "13px sans-serif", labels: numbersOf(dial) },
  });
  gauge.maxValue = dial.high;
  gauge.setMinValue(dial.low);
  gauge.animationSpeed = 1;
  gauge.set(dial.value);
  return () => [gauge.displayedValue, gauge.minValue, gauge.maxValue];
}

function justGage(holder, dial) {
  const gauge = new JustGage({
    parentNode: holder, width: 360, height: 256, hideValue: true, startAnimationTime: 1,
    min: dial.low, max: dial.high, value: dial.value, decimals: 2,
    minTxt: String(dial.low), maxTxt: String(dial.high),
  });
  return () => [Number(gauge.originalValue), gauge.config.min, gauge.config.max];
}

const DRAWERS = {
  canvas: canvasGauge,
  "echarts-needle": echartsGauge,
  "echarts-arc": (...given) => echartsGauge(...given, { pointer: { show: false }, progress: { show: true } }),
  gaugejs: gaugeJs,
  justgage: justGage,
};

async function truth({ style, dark, dials }) {
  const holders = [...document.querySelectorAll(".dial")];
  const askers = holders.map((holder, at) => DRAWERS[style](holder, dials[at], dark));
  // Some libraries move the needle in frames of their own, even with the animation cut short.
  for (let frame = 0; frame < 10; frame++) await new Promise(requestAnimationFrame);
  return holders.map((holder, at) => {
    const [value, low, high] = askers[at]();
    const label = holder.nextSibling.textContent;
    return { kind: "gauge", label, box: boxOf(holder.firstChild), value, full_scale: high - low };
  });
}
