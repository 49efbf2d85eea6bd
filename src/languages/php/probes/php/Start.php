<?php
// Gets into a start of PHPUnit. A bootstrap is the only way in that every version has, and that takes no option of the
// user's away: theirs is loaded by ours.

namespace Donewhen;

final class Start
{
    const BOOTSTRAP = 'DONEWHEN_PHP_BOOTSTRAP';
    const RUNS_NO_TESTS = '/^(?:-h$|--(?:list-|version|help|migrate-|warm-|generate-configuration|check-|atleast-|validate-))/';

    /** What is known of this start, until the bootstrap has run. */
    private static $pending;

    /** Our setting hides the one in the user's php.ini. */
    public static function ownPrependFile(): string
    {
        $own = '';
        foreach (array_merge([php_ini_loaded_file()], explode(',', (string) php_ini_scanned_files())) as $file) {
            $file = trim((string) $file);
            if ($file !== '' && basename($file) !== 'donewhen.ini') {
                $own = (@parse_ini_file($file) ?: [])['auto_prepend_file'] ?? $own;
            }
        }
        return $own;
    }

    public static function beforeScript(): void
    {
        $reports = getenv('DONEWHEN_REPORTS');
        if (!$reports || !is_dir($reports)) {
            return;
        }
        require_once __DIR__ . '/watch.php';
        watchUserCheckout();
        $argv = $_SERVER['argv'] ?? [''];
        $isPhpUnit = preg_match('/^(?:simple-)?phpunit[-\d.]*(?:\.?phar|\.php)?$/', basename($argv[0]));
        if (!$isPhpUnit || preg_grep(self::RUNS_NO_TESTS, $argv)) {
            return;
        }
        [$bootstrap, $rest] = self::takeBootstrap(array_slice($argv, 1));
        self::$pending = [
            'reports' => $reports,
            'argv' => $argv,
            'bootstrap' => $bootstrap,
            'launch' => [
                'command' => PHP_BINARY,
                'args' => array_merge(self::optionsOfPhp(count($argv)), $argv),
                'cwd' => getcwd(),
                'env' => (object) getenv(),
            ],
            'files' => json_decode(getenv('DONEWHEN_PHP_FILES') ?: '[]'),
        ];
        self::setArguments(array_merge([$argv[0], '--bootstrap', __DIR__ . '/bootstrap.php'], $rest));
        // What the tests start reports nothing.
        $others = implode(PATH_SEPARATOR, array_slice(explode(PATH_SEPARATOR, (string) getenv('PHP_INI_SCAN_DIR')), 0, -1));
        self::setVariable('PHP_INI_SCAN_DIR', $others === '' ? null : $others);
        self::setVariable('DONEWHEN_REPORTS', null);
        self::setVariable('DONEWHEN_PHP_FILES', null);
    }

    public static function beforeBootstrap(): void
    {
        if (!self::$pending) {
            return;
        }
        ['reports' => $reports, 'argv' => $argv, 'bootstrap' => $bootstrap, 'launch' => $launch, 'files' => $files] = self::$pending;
        self::setArguments($argv);
        require_once __DIR__ . '/Report.php';
        $report = new Report($reports, $launch, $files);
        // PHPUnit 10 replaced listeners with events.
        $hasEvents = class_exists('PHPUnit\TextUI\Application', false);
        require_once __DIR__ . ($hasEvents ? '/Tracer.php' : '/Listener.php');
        $reader = $hasEvents ? new Tracer($report) : new Listener($report);
        $configuration = $reader->attach();
        self::$pending['reader'] = $reader;
        $bootstrap = $bootstrap ?? self::bootstrapIn($configuration);
        putenv(self::BOOTSTRAP . '=' . ($bootstrap === '' ? '' : (stream_resolve_include_path($bootstrap) ?: $bootstrap)));
    }

    public static function afterBootstrap(): void
    {
        $pending = self::$pending;
        self::$pending = null;
        // Later versions take several files as arguments.
        if ($pending && $pending['files'] && $pending['reader'] instanceof Listener) {
            $pending['reader']->runOnly($pending['files']);
        }
    }

    /** An attribute of the configuration's root. Empty where there is none. */
    public static function setting(?string $configuration, string $name): string
    {
        $document = new \DOMDocument();
        $isRead = $configuration && @$document->loadXML((string) file_get_contents($configuration));
        return $isRead ? $document->documentElement->getAttribute($name) : '';
    }

    private static function bootstrapIn(?string $configuration): string
    {
        $path = trim(self::setting($configuration, 'bootstrap'));
        return preg_match('~^$|^/|://~', $path) ? $path : dirname(realpath($configuration)) . '/' . $path;
    }

    private static function takeBootstrap(array $args): array
    {
        [$bootstrap, $rest] = [null, []];
        while (($word = array_shift($args)) !== null) {
            if (preg_match('/^--bootstrap(?:=(.*))?$/s', $word, $match)) {
                $bootstrap = $match[1] ?? array_shift($args);
            } else {
                $rest[] = $word;
            }
        }
        return [$bootstrap, $rest];
    }

    /** Such as `-d memory_limit=1G`. Only Linux tells them. */
    private static function optionsOfPhp(int $countOfScript): array
    {
        $line = @is_readable('/proc/self/cmdline') ? file_get_contents('/proc/self/cmdline') : '';
        return array_slice(explode("\0", substr($line, 0, -1)), 1, -$countOfScript);
    }

    private static function setArguments(array $argv): void
    {
        $_SERVER['argv'] = $argv;
        $_SERVER['argc'] = count($argv);
    }

    private static function setVariable(string $name, ?string $value): void
    {
        putenv($value === null ? $name : "$name=$value");
        unset($_SERVER[$name], $_ENV[$name]);
        if ($value !== null) {
            $_SERVER[$name] = $value;
        }
    }
}
