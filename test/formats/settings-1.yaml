version: 1
agent: claude
agentCmd: ./my-agent
verifier: codex
verifierCmd: ./my-judge
gate: [npm test, npm run lint]
setup: npm ci
carry: [.env]
knownFailures: [an old fault]
passEnv: [OPENAI_API_KEY]
maxTurns: 10
maxBudget: 2.5
turnTimeout: 900
gateTimeout: 600
notify: ./tell-me
