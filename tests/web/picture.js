// Usage: node tests/web/picture.js > docs/workbench.svg
// Traces the built page's first screen as SVG, which is text where a screenshot is not.
import { launch, Workbench } from "./support.js";

/** Runs in the page. */
function trace() {
  const shapes = [];
  const escaped = (text) => text.replace(/[<&]/g, (mark) => `&#${mark.charCodeAt(0)};`);
  const tag = (name, attributes, content = "") => {
    const spell = (value) => (typeof value === "number" ? Math.round(value * 10) / 10 : value);
    const given = Object.entries(attributes).filter(([, value]) => value);
    return `<${name}${given.map(([key, value]) => ` ${key}="${spell(value)}"`).join("")}${content ? `>${content}</${name}>` : "/>"}`;
  };
  const pixel = document.createElement("canvas").getContext("2d", { willReadFrequently: true });
  function hex(colour) {
    pixel.clearRect(0, 0, 1, 1);
    pixel.fillStyle = colour;
    pixel.fillRect(0, 0, 1, 1);
    const bytes = [...pixel.getImageData(0, 0, 1, 1).data];
    return bytes[3] ? `#${bytes.map((byte) => byte.toString(16).padStart(2, "0")).join("")}`.replace(/ff$/, "") : "";
  }

  function words(text, { x, y, width, height }, style) {
    const size = Number.parseFloat(style.fontSize);
    const look = {
      class: style.fontFamily.includes("mono") && "code",
      "font-size": size,
      "font-weight": style.fontWeight > 400 && 600,
    };
    shapes.push(
      tag(
        "text",
        { x, y: y + height / 2 + size * 0.35, textLength: width, fill: hex(style.color), ...look },
        escaped(text),
      ),
    );
  }

  function traceText(node, style) {
    const lines = new Map();
    for (const { 0: word, index } of node.data.matchAll(/\S+/g)) {
      const range = new Range();
      range.setStart(node, index);
      range.setEnd(node, index + word.length);
      const { y } = range.getBoundingClientRect();
      if (lines.has(y)) lines.get(y).setEnd(node, index + word.length);
      else lines.set(y, range);
    }
    for (const line of lines.values()) words(line.toString(), line.getBoundingClientRect(), style);
  }

  function traceBox(style, { x, y, width, height }) {
    const fill = style.backgroundImage.includes("gradient") ? "url(#hatch)" : hex(style.backgroundColor);
    const [top, right, bottom, left] = ["Top", "Right", "Bottom", "Left"].map(
      (side) => style[`border${side}Width`] !== "0px" && hex(style[`border${side}Color`]),
    );
    const box = {
      x: x + 0.5,
      y: y + 0.5,
      width: width - 1,
      height: height - 1,
      rx: Number.parseFloat(style.borderRadius),
    };
    if (left) shapes.push(tag("rect", { ...box, fill: fill || "none", stroke: left }));
    else if (fill) shapes.push(tag("rect", { x, y, width, height, rx: box.rx, fill }));
    for (const [stroke, d] of [
      [top, `M${x} ${y + 0.5}h${width}`],
      [right, `M${x + width - 0.5} ${y}v${height}`],
      [bottom, `M${x} ${y + height - 0.5}h${width}`],
    ]) {
      if (stroke && !left) shapes.push(tag("path", { d, stroke }));
    }
  }

  function traceElement(element) {
    const [style, box] = [getComputedStyle(element), element.getBoundingClientRect()];
    if (!element.checkVisibility({ visibilityProperty: true }) || element.matches(".unseen")) return;
    if (element.matches("svg")) {
      const copy = element.cloneNode(true);
      copy.querySelector("style")?.remove();
      for (const name of ["x", "y", "width", "height"]) copy.setAttribute(name, box[name]);
      copy.setAttribute("style", `overflow:visible;font-size:11px;font-family:inherit;color:${hex(style.color)}`);
      const coloured = copy.outerHTML.replace(/var\((--[\w-]+)\)/g, (_, name) => style.getPropertyValue(name));
      return shapes.push(coloured.replace(/(\.\d)\d+/g, "$1"));
    }
    traceBox(style, box);
    if (element.matches("[type=checkbox]"))
      return shapes.push(
        tag("rect", { x: box.x, y: box.y, width: 12, height: 12, rx: 2, fill: "none", stroke: "#888" }),
      );
    if (element.matches("select:not(.add)"))
      shapes.push(tag("path", { d: `M${box.right - 16} ${box.y + 11}l4 4 4-4`, fill: "none", stroke: "#888" }));
    if (element.matches("input, select, textarea")) {
      const text = element.selectedOptions?.[0].text ?? (element.value || element.placeholder);
      pixel.font = `${style.fontSize} ${style.fontFamily}`;
      return words(text, { x: box.x + 8, y: box.y, height: box.height, width: pixel.measureText(text).width }, style);
    }
    for (const node of element.childNodes) {
      if (node instanceof Text) traceText(node, style);
      else if (node instanceof Element) traceElement(node);
    }
  }

  traceElement(document.body);
  return `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 ${innerWidth} ${innerHeight}">
<style>svg{font-family:Inter,system-ui,sans-serif}text{white-space:pre}.code{font-family:ui-monospace,Consolas,"DejaVu Sans Mono",monospace}</style>
<pattern id="hatch" width="5" height="5" patternUnits="userSpaceOnUse" patternTransform="rotate(45)"><path d="M0 0h2v5H0z" fill="#b3c7f0"/></pattern>
${shapes.join("\n")}
</svg>`;
}

const browser = await launch();
const bench = await Workbench.open(browser);
await bench.settled();
console.log(await bench.page.evaluate(trace));
await browser.close();
