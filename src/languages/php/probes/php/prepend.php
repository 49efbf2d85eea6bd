<?php
// Runs before every PHP script of a gate. It sets no variable, since those here are the script's globals.

namespace Donewhen;

if (PHP_VERSION_ID >= 70200) {
    require_once __DIR__ . '/Start.php';
    Start::beforeScript();
    if (Start::ownPrependFile() !== '') {
        require_once Start::ownPrependFile();
    }
}
