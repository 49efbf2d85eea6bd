<?php
// PHPUnit loads this in place of the project's bootstrap, and again in the process of each isolated test.
// It sets no variable, since PHPUnit makes globals of those.

namespace Donewhen;

require_once __DIR__ . '/Start.php';

Start::beforeBootstrap();
if (getenv(Start::BOOTSTRAP)) {
    require_once getenv(Start::BOOTSTRAP);
}
Start::afterBootstrap();
