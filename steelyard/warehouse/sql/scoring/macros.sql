create macro z_95() as 1.959963984540054::double;

-- Student's t at 97.5%. From five degrees of freedom, the series is right to three decimals.
create macro t_95(df) as
    case
        when df < 1 then null
        when df < 5 then [12.706205, 4.302653, 3.182446, 2.776445][df]
        else z_95() + 2.372271 / df + 2.822499 / df ** 2 + 2.555850 / df ** 3 + 1.589534 / df ** 4
    end;

-- Wilson's score interval, in points. `side` is -1 for the low end and 1 for the high one.
create macro wilson(score, n, side) as
    100 * (
        score / 100 + z_95() ** 2 / (2 * n)
        + side * z_95() * sqrt(score / 100 * (1 - score / 100) / n + z_95() ** 2 / (4 * n ** 2))
    ) / (1 + z_95() ** 2 / n);

-- `least` and `greatest` skip NULL, which would turn a missing score into a number.
create macro clip(x, low, high) as case when x < low then low when x > high then high else x end;

-- Without this, 79.99999999999999 would miss a tier that starts at 80.
create macro tidy(x) as round(x, 9);
