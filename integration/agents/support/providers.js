// Each provider's wire format. `frames` turns one scripted reply into server-sent events.

/** What every reply counts. `input` includes `cached`. */
export const USAGE = { input: 1000, cached: 400, output: 100 };

const named = (type, fields = {}) => `event: ${type}\ndata: ${JSON.stringify({ type, ...fields })}\n\n`;
const shellWord = (text) => `'${text.replaceAll("'", "'\\''")}'`;
const wordsOf = (reply) => reply.text ?? JSON.stringify(reply.answer);

const claude = {
  isModelRequest: (path) => /^\/v1\/messages(\?|$)/.test(path),
  error(status, message) {
    const type = {
      400: "invalid_request_error",
      401: "authentication_error",
      429: "rate_limit_error",
      529: "overloaded_error",
    }[status];
    return { type: "error", error: { type: type ?? "api_error", message } };
  },
  toolOf({ write, read, run, answer, tool }) {
    if (tool) return tool;
    if (write) return { name: "Write", input: { file_path: write.path, content: write.content } };
    if (read) return { name: "Read", input: { file_path: read } };
    if (run) return { name: "Bash", input: { command: run } };
    return answer && { name: "StructuredOutput", input: answer };
  },
  frames(reply, id, { model }) {
    const tool = this.toolOf(reply);
    const usage = { input_tokens: USAGE.input - USAGE.cached, cache_read_input_tokens: USAGE.cached, output_tokens: 1 };
    const [block, delta] = tool
      ? [
          { type: "tool_use", id: `toolu_${id}`, name: tool.name, input: {} },
          { type: "input_json_delta", partial_json: JSON.stringify(tool.input) },
        ]
      : [
          { type: "text", text: "" },
          { type: "text_delta", text: wordsOf(reply) },
        ];
    return [
      named("message_start", {
        message: { id: `msg_${id}`, type: "message", role: "assistant", model, content: [], usage },
      }),
      named("content_block_start", { index: 0, content_block: block }),
      named("content_block_delta", { index: 0, delta }),
      named("content_block_stop", { index: 0 }),
      named("message_delta", {
        delta: { stop_reason: tool ? "tool_use" : "end_turn" },
        usage: { output_tokens: USAGE.output },
      }),
      named("message_stop"),
    ];
  },
};

const codex = {
  isModelRequest: (path) => path === "/v1/responses",
  error: (_status, message) => ({ error: { message } }),
  commandOf({ write, read, run }) {
    if (write) return `printf %s ${shellWord(write.content)} > ${shellWord(write.path)}`;
    return read ? `cat ${shellWord(read)}` : run;
  },
  itemOf(reply, call_id) {
    const [cmd, { tool }] = [this.commandOf(reply), reply];
    if (cmd) return { type: "function_call", call_id, name: "exec_command", arguments: JSON.stringify({ cmd }) };
    // Its default model reaches an MCP tool through a script.
    const input = tool && `text(await tools.${tool.name}(${JSON.stringify(tool.input)}))`;
    if (input) return { type: "custom_tool_call", call_id, name: "exec", input };
    return { type: "message", role: "assistant", content: [{ type: "output_text", text: wordsOf(reply) }] };
  },
  frames(reply, id) {
    const item = this.itemOf(reply, `call_${id}`);
    const usage = {
      input_tokens: USAGE.input,
      input_tokens_details: { cached_tokens: USAGE.cached },
      output_tokens: USAGE.output,
      total_tokens: USAGE.input + USAGE.output,
    };
    return [
      named("response.created", { response: { id: `resp_${id}` } }),
      named("response.output_item.done", { item }),
      named("response.completed", { response: { id: `resp_${id}`, usage } }),
    ];
  },
};

const gemini = {
  isModelRequest: (path) => path.includes(":streamGenerateContent"),
  error(code, message) {
    const status = { 400: "INVALID_ARGUMENT", 401: "UNAUTHENTICATED", 429: "RESOURCE_EXHAUSTED", 503: "UNAVAILABLE" }[
      code
    ];
    return { error: { code, message, status: status ?? "INTERNAL" } };
  },
  toolOf({ write, read, run, tool }) {
    if (tool) return { name: tool.name, args: tool.input };
    if (write) return { name: "write_file", args: { file_path: write.path, content: write.content } };
    if (read) return { name: "read_file", args: { file_path: read } };
    return run && { name: "run_shell_command", args: { command: run } };
  },
  frames(reply) {
    const functionCall = this.toolOf(reply);
    const usageMetadata = {
      promptTokenCount: USAGE.input,
      cachedContentTokenCount: USAGE.cached,
      candidatesTokenCount: USAGE.output,
      totalTokenCount: USAGE.input + USAGE.output,
    };
    const content = { role: "model", parts: [functionCall ? { functionCall } : { text: wordsOf(reply) }] };
    return [`data: ${JSON.stringify({ candidates: [{ content, finishReason: "STOP" }], usageMetadata })}\n\n`];
  },
};

/** OpenAI's chat completions, with one agent's names for its tools. */
const chatWith = (tools) => ({
  isModelRequest: (path) => path === "/v1/chat/completions",
  error: (_status, message) => ({ error: { message } }),
  toolOf({ write, read, run, tool }) {
    if (write) return tools.write(write);
    if (read) return tools.read(read);
    return run ? { name: tools.shell, input: { command: run, description: "Run it" } } : tool;
  },
  frames(reply, id, { model }) {
    const tool = this.toolOf(reply);
    const call = tool && { name: tool.name, arguments: JSON.stringify(tool.input) };
    const delta = call
      ? { tool_calls: [{ index: 0, id: `call_${id}`, type: "function", function: call }] }
      : { content: wordsOf(reply) };
    const usage = {
      prompt_tokens: USAGE.input,
      prompt_tokens_details: { cached_tokens: USAGE.cached },
      completion_tokens: USAGE.output,
      total_tokens: USAGE.input + USAGE.output,
    };
    const chunk = (choice, more) =>
      `data: ${JSON.stringify({ id: `chat_${id}`, object: "chat.completion.chunk", created: 1, model, choices: [{ index: 0, ...choice }], ...more })}\n\n`;
    return [
      chunk({ delta: { role: "assistant", ...delta } }),
      chunk({ delta: {}, finish_reason: call ? "tool_calls" : "stop" }, { usage }),
      "data: [DONE]\n\n",
    ];
  },
});

const opencode = chatWith({
  shell: "bash",
  read: (filePath) => ({ name: "read", input: { filePath } }),
  write: ({ path, content }) => ({ name: "write", input: { filePath: path, content } }),
});
const copilot = chatWith({
  shell: "bash",
  read: (path) => ({ name: "view", input: { path } }),
  write: ({ path, content }) => ({ name: "create", input: { path, file_text: content } }),
});
const qwen = chatWith({
  shell: "run_shell_command",
  read: (file_path) => ({ name: "read_file", input: { file_path } }),
  write: ({ path, content }) => ({ name: "write_file", input: { file_path: path, content } }),
});

export const PROVIDERS = { claude, codex, gemini, opencode, copilot, qwen };
