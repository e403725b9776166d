import { join } from 'node:path'

// WMI's own service starts the app. If WMI is forbidden, it is started as a child. Either way this waits for its end.
const SCRIPT = `
$settings = [string[]](Get-ChildItem env: | ForEach-Object { $_.Name + '=' + $_.Value })
$line = [char]34 + $env:ERRAND_PROGRAM + [char]34 + ' ' + $env:ERRAND_ARGUMENTS
try {
  $startup = New-CimInstance -ClassName Win32_ProcessStartup -ClientOnly -Property @{ EnvironmentVariables = $settings }
  $options = @{ CommandLine = $line; CurrentDirectory = $PWD.Path; ProcessStartupInformation = $startup }
  $made = Invoke-CimMethod -ClassName Win32_Process -MethodName Create -Arguments $options -ErrorAction Stop
} catch {}
if ($made.ProcessId) { $app = Get-Process -Id $made.ProcessId -ErrorAction SilentlyContinue }
else { $app = Start-Process -FilePath $env:ERRAND_PROGRAM -ArgumentList $env:ERRAND_ARGUMENTS -PassThru -ErrorAction Stop }
if ($app) { $null = $app.Handle; $app.WaitForExit(); exit $app.ExitCode }
exit 0`

/** A Windows path holds no quote, but one that ends in a backslash would escape the closing one. */
function quoted(argument: string): string {
  return `"${argument.replace(/\\+$/, '$&$&')}"`
}

/**
 * On Windows an assistant ends all that its MCP server started, and may give all of it a private data folder. This
 * command starts the app as no descendant of the caller. The program and its arguments travel as data, in `env`.
 */
export function startedApart(program: string, args: string[]): { command: string[]; env: NodeJS.ProcessEnv } {
  const shell = join(process.env.SystemRoot ?? 'C:\\Windows', 'System32', 'WindowsPowerShell', 'v1.0', 'powershell.exe')
  return {
    command: [shell, '-NoProfile', '-NonInteractive', '-Command', SCRIPT],
    env: { ERRAND_PROGRAM: program, ERRAND_ARGUMENTS: args.map(quoted).join(' ') },
  }
}
