/** For the system's own small programs: found whatever the user's PATH is, and deaf to the user's variables. */
export const helperEnvironment = (env: NodeJS.ProcessEnv): NodeJS.ProcessEnv => ({
  PATH: `/usr/bin:/bin:${env.PATH ?? ''}`,
});
