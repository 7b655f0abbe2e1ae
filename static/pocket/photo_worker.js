// Runs the model on one picture, and answers with its rows, or with null if it cannot.
const CHANNELS = 4;

async function runModel({ folder, picture: { data, width, height } }) {
  const runtime = await import(`${folder}/ort.wasm.bundle.min.mjs`);
  runtime.env.wasm.numThreads = 1; // more would need headers that a static host does not send
  const session = await runtime.InferenceSession.create(`${folder}/cards.onnx`);
  const bytes = new Uint8Array(data.buffer);
  const pixels = new runtime.Tensor("uint8", bytes, [height, width, CHANNELS]);
  const { data: values, dims: [count, length] } = (await session.run({ pixels })).corners;
  const getRow = (_, row) => [...values.subarray(row * length, (row + 1) * length)];
  return Array.from({ length: count }, getRow);
}

onmessage = async ({ data }) => postMessage(await runModel(data).catch(console.error) ?? null);
