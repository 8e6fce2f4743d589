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

function plotlyGauge(holder, dial, dark) {
  const plot = holder.appendChild(document.createElement("div"));
  const night = { paper_bgcolor: "transparent", font: { color: "#f2f5fa" } };
  const axis = { range: [dial.low, dial.high], tick0: dial.low, dtick: dial.step };
  Plotly.newPlot(
    plot,
    [{ type: "indicator", mode: "gauge", value: dial.value, gauge: { axis } }],
    { width: 360, height: 220, margin: { t: 30, b: 10, l: 45, r: 45 }, ...(dark ? night : {}) },
    { staticPlot: true },
  );
  return () => [plot._fullData[0].value, ...plot._fullData[0].gauge.axis.range];
}

function steelSeriesGauge(holder, dial) {
  const gauge = Object.assign(document.createElement("steelseries-radial"), {
    size: 250, minValue: dial.low, maxValue: dial.high, value: dial.value, transitionTime: 0,
    noNiceScale: true, noLcdVisible: true, gaugeType: "TYPE4", tickLabelOrientation: "HORIZONTAL",
  });
  holder.appendChild(gauge);
  return () => [gauge.real_value, gauge.minValue, gauge.maxValue];
}

function g2PlotGauge(holder, dial, dark) {
  // Its scale always runs from 0 to 1, and only the labels carry the range.
  const shareOf = (number) => (number - dial.low) / (dial.high - dial.low);
  const numberAt = (share) => dial.low + share * (dial.high - dial.low);
  const plot = new G2Plot.Gauge(holder.appendChild(document.createElement("div")), {
    width: 300, height: 256, autoFit: false, animation: false, theme: dark ? "dark" : "default",
    percent: shareOf(dial.value), meta: { percent: { ticks: numbersOf(dial).map(shareOf) } },
    axis: { label: { formatter: (share) => Math.round(numberAt(share)) } },
  });
  plot.render();
  return () => [Number(numberAt(plot.options.percent).toFixed(2)), numberAt(0), numberAt(1)];
}

function vChartGauge(holder, dial, dark) {
  VChart.ThemeManager.setCurrentTheme(dark ? "dark" : "light");
  const chart = new VChart.default({
    type: "gauge", width: 360, height: 256, padding: 4, animation: false, outerRadius: 0.8, innerRadius: 0.68,
    data: [{ id: "dial", values: [{ name: "dial", value: dial.value }] }], categoryField: "name", valueField: "value",
    startAngle: -90 - dial.sweep / 2, endAngle: -90 + dial.sweep / 2,
    axes: [{ type: "linear", orient: "angle", min: dial.low, max: dial.high, tick: { tickStep: dial.step } }],
  }, { dom: holder.appendChild(document.createElement("div")) });
  chart.renderSync();
  return () => {
    const [series] = chart.getChart().getAllSeries();
    return [series.getViewData().latestData[0].value, ...series.angleAxisHelper.getScale(0).domain()];
  };
}

function billboardGauge(holder, dial, dark) {
  const plot = holder.appendChild(document.createElement("div"));
  const chart = bb.generate({
    bindto: plot, size: { width: 340, height: 200 }, transition: { duration: 0 }, legend: { show: false },
    data: { type: "gauge", columns: [["dial", dial.value]] },
    gauge: {
      min: dial.low, max: dial.high, enforceMinMax: true,
      label: { format: () => "" }, background: dark ? "#3a3d46" : "",
    },
  });
  return () => [chart.data.values("dial")[0], chart.config("gauge.min"), chart.config("gauge.max")];
}

function toastGauge(holder, dial, dark) {
  const night = { circularAxis: { label: { color: "#ddd" }, strokeStyle: "#888", tick: { strokeStyle: "#aaa" } } };
  const chart = toastui.Chart.gaugeChart({
    el: holder.appendChild(document.createElement("div")),
    data: { series: [{ name: "dial", data: [dial.value] }] },
    options: {
      chart: { width: 360, height: 256, animation: false }, usageStatistics: false, exportMenu: { visible: false },
      circularAxis: { scale: { min: dial.low, max: dial.high, stepSize: dial.step } },
      series: { angleRange: { start: 360 - dial.sweep / 2, end: dial.sweep / 2 } },
      theme: dark ? { chart: { backgroundColor: "#121212" }, ...night } : {},
    },
  });
  return () => {
    const { series, scale } = chart.store.state;
    return [series.gauge.data[0].data[0], scale.circularAxis.limit.min, scale.circularAxis.limit.max];
  };
}

function gaugeChartGauge(holder, dial, dark) {
  // Its scale always runs from 0 to 100, and only the labels carry the range.
  const percentOf = (number) => 100 * (number - dial.low) / (dial.high - dial.low);
  const numberAt = (percent) => dial.low + percent / 100 * (dial.high - dial.low);
  const between = numbersOf(dial).slice(1, -1);
  const plot = holder.appendChild(document.createElement("div"));
  plot.style.fill = "currentColor";
  const gauge = GaugeChart.gaugeChart(plot, 360, {
    hasNeedle: true, needleStartValue: percentOf(dial.value), ...(dark ? { needleColor: "#ccc" } : {}),
    arcDelimiters: between.map(percentOf), arcLabels: between.map(String),
    rangeLabel: [String(dial.low), String(dial.high)],
  });
  return () => [Number(numberAt(gauge.needle.getValue()).toFixed(2)), numberAt(0), numberAt(100)];
}

function jiaminghiGauge(holder, dial, dark) {
  const plot = holder.appendChild(document.createElement("div"));
  plot.style.cssText = "width: 300px; height: 256px";
  const chart = new Charts.default(plot);
  const half = dial.sweep / 360 * Math.PI;
  chart.setOption({
    series: [{
      type: "gauge", radius: "88%", data: [{ name: "dial", value: dial.value }],
      min: dial.low, max: dial.high, splitNum: numbersOf(dial).length,
      startAngle: -Math.PI / 2 - half, endAngle: -Math.PI / 2 + half,
      ...(dark ? { axisLabel: { style: { fill: "#ddd" } }, backgroundArc: { style: { stroke: "#3a3d46" } } } : {}),
    }],
  });
  for (const part of chart.render.graphs) part.animationEnd();
  return () => {
    const [{ data, min, max }] = chart.option.series;
    return [data[0].value, min, max];
  };
}

const DRAWERS = {
  canvas: canvasGauge,
  "echarts-needle": echartsGauge,
  "echarts-arc": (...given) => echartsGauge(...given, { pointer: { show: false }, progress: { show: true } }),
  gaugejs: gaugeJs,
  justgage: justGage,
  plotly: plotlyGauge,
  steelseries: steelSeriesGauge,
  g2plot: g2PlotGauge,
  vchart: vChartGauge,
  billboard: billboardGauge,
  toast: toastGauge,
  "gauge-chart": gaugeChartGauge,
  jiaminghi: jiaminghiGauge,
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
