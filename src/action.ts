import { messageOf } from './errors';
import { runAction } from './github/run';
import { keepYoungGenerationSmall } from './heap';
import { project } from './project';
import { workflowCommand } from './report/github';

keepYoungGenerationSmall();
try {
  process.exitCode = await runAction();
} catch (error) {
  const message = (process.env.PREFLIGHT_DEBUG && error instanceof Error && error.stack) || messageOf(error);
  process.stdout.write(workflowCommand('error', message, { title: `${project.name} could not run` }));
  process.exitCode = 2;
}
