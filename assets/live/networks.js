// Runs ONNX networks through the runtime's own WebAssembly functions. Its JavaScript interface is asynchronous, and
// Python, which calls this in the middle of a scene, cannot wait. The runtime's version is pinned.

const TYPES = { 1: ["float32", 4], 6: ["int32", 4], 7: ["int64", 8] };
const [ALL_OPTIMISATIONS, ERRORS_ONLY, IN_MAIN_MEMORY] = [99, 3, 1];

export async function startNetworks(factory, wasmBinary) {
  const runtime = await factory({ wasmBinary, numThreads: 1, locateFile: (name) => name });
  runtime._OrtInit(1, ERRORS_ONLY);
  return { open: (network) => new Session(runtime, network) };
}

class Session {
  constructor(runtime, network) {
    Object.assign(this, { runtime, held: [] });
    const options = runtime._OrtCreateSessionOptions(ALL_OPTIMISATIONS, false, false, 0, false, 0, 0, ERRORS_ONLY, 0, 0);
    this.handle = runtime._OrtCreateSession(this.put(network), network.length, options);
    runtime._OrtReleaseSessionOptions(options);
    if (!this.handle) throw new RangeError("out of memory for the network");
    const [inputs, outputs] = this.results(2, (...places) => runtime._OrtGetInputOutputCount(this.handle, ...places));
    const nameAt = (index) => this.results(2, (...places) => runtime._OrtGetInputOutputMetadata(this.handle, index, ...places))[0];
    this.outputNames = Array.from({ length: outputs }, (_, index) => nameAt(inputs + index));
    this.free();
  }

  /** Takes each input as its name, type, shape and bytes. */
  run(inputs) {
    const { runtime } = this;
    const names = inputs.map(([name]) => this.put(new TextEncoder().encode(`${name}\0`)));
    const tensors = inputs.map(([, type, shape, bytes]) => {
      const code = Number(Object.keys(TYPES).find((each) => TYPES[each][0] === type));
      return runtime._OrtCreateTensor(code, this.put(bytes), bytes.length, this.list(shape), shape.length, IN_MAIN_MEMORY);
    });
    const count = this.outputNames.length;
    const outputs = this.results(count, (place) =>
      runtime._OrtRun(this.handle, this.list(names), this.list(tensors), names.length, this.list(this.outputNames), count, place, 0));
    const read = outputs.map((tensor) => this.read(tensor));
    for (const tensor of [...tensors, ...outputs]) runtime._OrtReleaseTensor(tensor);
    this.free();
    return read;
  }

  read(tensor) {
    const [code, start, sizes, rank] = this.results(4, (...places) => this.runtime._OrtGetTensorData(tensor, ...places));
    const [[type, width], shape] = [TYPES[code], this.numbers(sizes, rank)];
    this.runtime._OrtFree(sizes);
    return { type, shape, bytes: this.runtime.HEAPU8.slice(start, start + shape.reduce((a, b) => a * b, width)) };
  }

  /** The runtime's functions write their results to places that they are given, and return 0 for success. */
  results(count, call) {
    const start = this.list(Array(count).fill(0));
    const fault = call(...Array.from({ length: count }, (_, index) => start + 4 * index));
    if (fault) throw new Error(`the network's runtime failed with code ${fault}`);
    return this.numbers(start, count);
  }

  numbers(start, count) {
    return [...new Uint32Array(this.runtime.HEAPU8.buffer, start, count)];
  }

  list(numbers) {
    return this.put(new Uint8Array(Uint32Array.from(numbers).buffer));
  }

  put(bytes) {
    const start = this.runtime._malloc(bytes.length || 1) >>> 0;
    if (!start) throw new RangeError("out of memory for the network");
    this.runtime.HEAPU8.set(bytes, start);
    this.held.push(start);
    return start;
  }

  free() {
    for (const start of this.held.splice(0)) this.runtime._free(start);
  }
}
