<?php
// Notes the files that a script loads from the user's checkout, as through an autoloader that was made there.

namespace Donewhen;

function watchUserCheckout(): void
{
    $note = getenv('DONEWHEN_PHP_WATCH');
    if (!$note || !is_file($note)) {
        return;
    }
    ['user' => $user, 'ours' => $ours, 'log' => $log] = json_decode(file_get_contents($note), true);
    register_shutdown_function(static function () use ($user, $ours, $log): void {
        foreach (get_included_files() as $file) {
            if (strpos($file, "$user/") === 0 && strpos($file, "$ours/") !== 0) {
                @file_put_contents($log, substr($file, strlen($user) + 1) . "\0", FILE_APPEND);
            }
        }
    });
}
