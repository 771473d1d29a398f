package io.leaderboard.service;

import java.io.IOException;
import java.io.Writer;
import java.util.Objects;
import org.apache.catalina.connector.Request;
import org.apache.catalina.connector.Response;
import org.apache.catalina.valves.ErrorReportValve;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.tomcat.servlet.TomcatServletWebServerFactory;
import org.springframework.boot.web.server.WebServerFactoryCustomizer;
import org.springframework.http.HttpStatus;
import org.springframework.stereotype.Component;

/** Puts what Tomcat itself refuses, such as oversized headers, into the envelope. */
final class EnvelopeValve extends ErrorReportValve {
    @Component
    static final class Installer implements WebServerFactoryCustomizer<TomcatServletWebServerFactory> {
        @Override
        public void customize(TomcatServletWebServerFactory factory) {
            factory.addContextCustomizers(
                    context -> context.getParent().getPipeline().addValve(new EnvelopeValve()));
        }
    }

    @Override
    protected void report(Request request, Response response, @Nullable Throwable failure) {
        int code = response.getStatus();
        if (code < 400 || response.getContentWritten() > 0 || !response.setErrorReported()) {
            return;
        }
        String cause = Objects.requireNonNullElse(HttpStatus.resolve(code), HttpStatus.INTERNAL_SERVER_ERROR)
                .getReasonPhrase();
        if (code < 500 && failure != null) {
            cause += ": " + failure.getMessage();
        }
        try {
            response.setContentType("application/json;charset=UTF-8");
            Writer writer = response.getReporter();
            if (writer != null) {
                writer.write(new Envelope(code, cause, null).json());
                response.finishResponse();
            }
        } catch (IOException | IllegalStateException clientGone) {
            containerLog.debug("An error could not be reported", clientGone);
        }
    }
}
