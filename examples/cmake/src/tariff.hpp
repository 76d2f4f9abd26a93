#pragma once

int tariff(int sacks);
