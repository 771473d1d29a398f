package io.leaderboard.service;

import jakarta.servlet.http.HttpServletRequest;
import org.apache.tomcat.util.http.InvalidParameterException;
import org.jspecify.annotations.Nullable;

/** A request's parameters. Spring's binding would read "0x1" and "1 2" as numbers, and join repeats with a comma. */
record Query(HttpServletRequest request) {
    @Nullable
    String optional(String name) {
        String[] values;
        try {
            values = request.getParameterValues(name);
        } catch (InvalidParameterException e) {
            throw Refusal.badRequest("the query must be percent-encoded UTF-8");
        }
        if (values != null && values.length > 1) {
            throw Refusal.badRequest("the parameter " + name + " is given " + values.length + " times");
        }
        return values == null ? null : values[0];
    }

    String required(String name) {
        String value = optional(name);
        if (value == null) {
            throw Refusal.badRequest("the parameter " + name + " is needed");
        }
        return value;
    }

    /** Returns a number from 1 to the maximum. */
    int count(String name, int ifAbsent, int max) {
        String value = optional(name);
        if (value == null) {
            return ifAbsent;
        }
        long number = value.matches("[0-9]{1,10}") ? Long.parseLong(value) : 0;
        if (number < 1 || number > max) {
            throw Refusal.badRequest(name + " must be a whole number from 1 to " + max + ", but is '" + value + "'");
        }
        return (int) number;
    }
}
